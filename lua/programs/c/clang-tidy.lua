return {
  syntax = "single-dash",
  options = [[-checks= --checks= -header-filter= --header-filter= --warnings-as-errors= -quiet --quiet --use-color
    --system-headers --list-checks --dump-config]],
  effects = "run:lint",
  operands = "read",
  when = {
    ["-fix --fix -fix-errors --fix-errors --fix-notes"] = { rest = "write" },
    ["-p="] = "read",
    ["--export-fixes="] = "write:replace",
    ["--load= --config-file="] = "run",
  },
  -- The words after `--` go to the compiler.
  inspect = function(_, call) require("luahook.describe.words").check_passed_options(call, call.arguments, "-std") end,
}
