return {
  wraps = "command",
  options = "-a -l -n= -p= -s= -w= --auto-servernum",
  effects = "run system:wrapper",
  when = { ["-e= -f="] = "write" },
}
