return {
  names = "at batch",
  syntax = "runs-input",
  options = "-m -q= -t=",
  inert = "-l -c",
  effects = "change system:scheduled-jobs",
  operands = "text",
  when = { ["-f="] = "run", ["-r -d"] = "destroy system:scheduled-jobs" },
}
