return {
  options = "-r -z -n= -i= --repeat --head-count= --input-range=",
  operands = "read",
  prints = "lines",
  when = { ["-e --echo"] = { rest = "text" }, ["-o= --output="] = "write:replace", ["--random-source="] = "read:use" },
}
