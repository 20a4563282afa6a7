return {
  names = "xattr getfattr getfacl lsattr",
  options = "-l -v -x -r -R -a",
  operands = "read:names",
  when = { ["-w -d -c"] = { rest = "write:permissions if-path" } },
}
