return {
  names = "uniq guniq",
  syntax = "abbreviates",
  strict_order = true,
  options = [[-d -D -i -u -z -f= -s= -w= --repeated --all-repeated? --ignore-case --unique --zero-terminated
    --skip-fields= --skip-chars= --check-chars= --group?]],
  operands = { first = "read", second = "write:replace or-stdout" },
  prints = "lines",
  when = { ["-c --count"] = { prints = "text" } },
}
