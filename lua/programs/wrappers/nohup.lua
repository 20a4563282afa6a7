-- These start a command that may outlive the call.
return {
  names = "nohup setsid",
  wraps = "command",
  options = "-f -w -c --fork --wait",
  effects = "change process:background",
}
