return {
  names = "head ghead",
  syntax = "abbreviates",
  options = "-NUM -q -v -z -n= -c= --lines= --bytes= --quiet --silent --verbose --zero-terminated",
  operands = "read",
  prints = "lines",
}
