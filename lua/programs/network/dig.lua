return {
  syntax = "any-words",
  effects = "read network:*",
  -- Each line of the file is asked for as a name.
  when = { ["-f="] = "read:copy, send network:*", ["-k="] = "read:use" },
}
