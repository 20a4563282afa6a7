return {
  syntax = "abbreviates runs-input",
  options = "-l -m -p -g= -G= --login --group=",
  shell_text = "-c= --command=",
  effects = "change system:privileges",
  operands = "text",
  when = { ["-s= --shell="] = "run:program" },
}
