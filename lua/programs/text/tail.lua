return {
  names = "tail gtail",
  syntax = "abbreviates",
  strict_order = true,
  options = [[-NUM -f -F -q -r -v -z -n= -c= -s= --lines= --bytes= --follow? --retry --pid= --quiet --silent
    --verbose --sleep-interval= --zero-terminated]],
  operands = "read",
  prints = "lines",
}
