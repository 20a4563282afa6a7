return {
  names = "type whence where whereis",
  options = "-a -f -p -P -t -b -m -v",
  effects = "read system:programs",
  operands = "text",
}
