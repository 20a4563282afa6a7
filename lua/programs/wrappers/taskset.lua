return {
  names = "taskset chrt",
  wraps = "command",
  skips = 1,
  options = "-a -c -b -f -i -o -r",
  when = { ["-p"] = "change process:*" },
}
