return {
  names = "split gsplit",
  syntax = "abbreviates",
  options = [[-d -e -x -NUM -a= -b= -C= -l= -n= --suffix-length= --additional-suffix= --bytes= --lines= --number=
    --numeric-suffixes? --verbose]],
  effects = "write partial ./",
  operands = { first = "read:copy", second = "write {}*" },
  shell_text = "--filter=",
}
