return {
  names = "truncate gtruncate fallocate",
  syntax = "abbreviates",
  options = "-c -o -s= -l= --no-create --io-blocks --size= --length=",
  operands = "write:replace",
  when = { ["-r= --reference="] = "read:names" },
}
