return {
  options = "-a -b -d -H -l -m -p -q -r -s -t -T -u -w --all --boot --count --heading --short --users",
  effects = "read system:state",
  -- As in `who am i`, an operand need not be a file.
  operands = "read if-path",
}
