return {
  names = "at batch",
  syntax = "runs-input",
  options = "-m -q= -t=",
  inert = "-f= -l -c -r -d",
  effects = "change system:scheduled-jobs",
  operands = "text",
}
