return {
  strict_order = true,
  options = "-b -l -s -i= -n= --print-bytes --verbose --silent --quiet --ignore-initial= --bytes=",
  operands = "read",
}
