return {
  names = "nc ncat netcat",
  options = "-z -v -u -l -n -N -k -4 -6 -w= -p= -q=",
  effects = "read network:*, send network:*",
  operands = "text",
  when = { ["-e= -c="] = "run" },
}
