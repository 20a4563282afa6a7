return {
  names = "touch gtouch",
  syntax = "abbreviates",
  strict_order = true,
  options = "-a -c -f -h -m -d= -t= -A= --no-create --no-dereference --date= --time=",
  operands = "write:create",
  when = { ["-r= --reference="] = "read:names" },
}
