return {
  names = "doas pkexec run0",
  wraps = "command",
  options = "-n -u= -C= --user=",
  effects = "change system:privileges",
}
