return {
  syntax = "abbreviates runs-input",
  options = "-l -m -p -s= -g= -G= --login --shell= --group=",
  shell_text = "-c= --command=",
  effects = "change system:privileges",
  operands = "text",
}
