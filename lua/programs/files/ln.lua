return {
  names = "ln gln link",
  syntax = "abbreviates",
  options = [[-s -r -v -i -n -h -L -P --symbolic --relative --verbose --interactive --no-dereference --logical
    --physical]],
  operands = { sources = "read:link", last = "write:create into" },
  when = {
    ["-t= --target-directory="] = "write:replace into",
    ["-b --backup? -S= --suffix="] = "unknown:word", -- The backup gets another name.
    ["-f -F --force"] = {
      last = "write:replace into",
      when = { ["-T --no-target-directory"] = { last = "write:replace" } },
    },
    ["-T --no-target-directory"] = { last = "write:replace" },
  },
  inspect = function(command, call)
    -- With these, a link to a folder is replaced itself. A real folder still gets the new link inside it.
    local last = call.arguments[2] and call.arguments[#call.arguments]
    if last and command:flag("-n", "-h", "--no-dereference") then call:add("write:replace", last) end
    local only = not call.arguments[2] and not command:flag("-t", "--target-directory") and call.arguments[1]
    if only then call:add("write:replace", only:match "([^/]*)/*$") end
  end,
}
