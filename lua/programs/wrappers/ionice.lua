return {
  wraps = "command",
  syntax = "abbreviates",
  options = "-t -c= -n= --class= --classdata=",
  when = { ["-p= -P= -u="] = "change process:*" },
}
