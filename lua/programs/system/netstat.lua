return {
  names = "netstat ss",
  options = "-4 -6 -a -e -H -i -l -n -o -p -r -s -t -u -v -x",
  effects = "read system:network",
  operands = "text",
}
