local CHANGES <const> = { mklabel = true, mktable = true, mkpart = true, rm = true, resizepart = true }

return {
  syntax = "any-words",
  options = "-a= --align=",
  inspect = function(_, call)
    local changes = false
    for _, argument in ipairs(call.arguments) do
      changes = changes or CHANGES[argument] or false
    end
    call:add(changes and "write:format" or "read:names, change system:disks", call.arguments[1])
  end,
}
