return {
  wraps = "command",
  options = "-d -m -D -S= -c= -p= -t=",
  inert = "-ls",
  effects = "change process:background",
  -- These type into a session that is running already.
  when = { ["-r -x -X"] = "run:text" },
}
