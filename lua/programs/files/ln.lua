return {
  names = "ln gln link",
  syntax = "abbreviates",
  options = "-s -r -v -i -L -P --symbolic --relative --verbose --interactive --logical --physical",
  operands = { sources = "read:link", last = "write:create into" },
  when = {
    ["-t= --target-directory="] = "write:replace into",
    ["-b --backup? -S= --suffix="] = "unknown:word", -- The backup gets another name.
    ["-f -F --force"] = {
      last = "write:replace into",
      when = { ["-n -h -T --no-dereference --no-target-directory"] = { last = "write:replace" } },
    },
    ["-n -h -T --no-dereference --no-target-directory"] = { last = "write:replace" },
  },
  inspect = function(command, call)
    local only = not call.arguments[2] and not command:flag("-t", "--target-directory") and call.arguments[1]
    if only then call:add("write:replace", only:match "([^/]*)/*$") end
  end,
}
