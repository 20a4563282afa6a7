return {
  wraps = "command",
  options = "-l -m -u= -g= --user=",
  shell_text = "-c= --command=",
  effects = "change system:privileges",
}
