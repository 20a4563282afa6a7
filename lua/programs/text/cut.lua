return {
  names = "cut gcut",
  syntax = "abbreviates",
  strict_order = true,
  options = [[-n -s -w -z -b= -c= -d= -f= --bytes= --characters= --delimiter= --fields= --complement
    --only-delimited --output-delimiter= --zero-terminated]],
  operands = "read",
}
