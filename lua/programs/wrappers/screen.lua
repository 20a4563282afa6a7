return {
  wraps = "command",
  options = "-d -m -D -S= -c= -p= -t=",
  inert = "-r -x -X -ls",
  effects = "change process:background",
}
