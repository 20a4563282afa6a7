return {
  names = "truncate gtruncate",
  syntax = "abbreviates",
  options = "-c -o -s= --no-create --io-blocks --size=",
  operands = "write:replace",
  when = { ["-r= --reference="] = "read:names" },
}
