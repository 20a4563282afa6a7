-- GNU's -f takes no value and BSD's takes a format, which then passes for a file's name.
return {
  names = "stat gstat",
  syntax = "abbreviates",
  strict_order = true,
  options = "-f -L -t -x -l -r -s -n -q -c= --dereference --file-system --format= --printf= --terse",
  operands = "read:names listing",
}
