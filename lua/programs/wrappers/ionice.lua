return {
  wraps = "command",
  syntax = "abbreviates",
  options = "-t -c= -n= --class= --classdata=",
  inert = "-p= -P= -u=",
}
