return {
  names = "install ginstall",
  syntax = "abbreviates",
  options = "-c -C -D -p -v -m= -o= -g= --compare --preserve-timestamps --verbose --mode= --owner= --group=",
  operands = { sources = "read:copy", last = "write:replace into" },
  when = {
    ["-t= --target-directory="] = "write:replace into",
    ["-T --no-target-directory"] = { last = "write:replace" },
    ["-d --directory"] = { operands = "write:create" },
    ["-s --strip"] = "run system:strip",
  },
}
