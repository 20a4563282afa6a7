return {
  names = "head ghead",
  syntax = "abbreviates",
  strict_order = true,
  options = "-NUM -q -v -z -n= -c= --lines= --bytes= --quiet --silent --verbose --zero-terminated",
  operands = "read",
  prints = "lines",
}
