return {
  names = "chown chgrp gchown gchgrp chflags chcon",
  syntax = "abbreviates",
  options = [[-c -f -h -v -P --changes --silent --quiet --verbose --no-dereference --dereference --preserve-root
    --no-preserve-root --from=]],
  operands = { first = "text", rest = "write:permissions" },
  when = {
    ["-R --recursive"] = { recursive = true },
    ["--reference="] = { effects = "read:names", first = "write:permissions" },
  },
}
