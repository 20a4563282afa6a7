return {
  names = "tee gtee sponge",
  role = "tee",
  syntax = "abbreviates",
  options = "-i -p --ignore-interrupts --output-error?",
  operands = "write:replace",
  when = { ["-a --append"] = { rest = "write:append" } },
}
