-- Which names come out depends on an expression, which for one of the two programs of this name is Perl.
return {
  options = "-v -f -a --verbose --force",
  effects = "run:text",
  operands = { first = "text", rest = "delete if-path" },
  when = { ["-n --no-act --nono"] = { rest = "read:names" } },
}
