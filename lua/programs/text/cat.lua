return {
  names = "cat gcat",
  role = "cat",
  syntax = "abbreviates",
  options = [[-A -b -e -E -l -n -s -t -T -u -v --show-all --number-nonblank --show-ends --number --squeeze-blank
    --show-tabs --show-nonprinting]],
  operands = "read",
}
