-- Its verbs are in any letter case, and a disk may be named without /dev.
return {
  syntax = "any-words",
  inspect = function(_, call)
    local verbs = table.concat(call.arguments, " ", 1, math.min(2, #call.arguments)):lower()
    local erases = verbs:find "erase"
      or verbs:find "^zerodisk"
      or verbs:find "^randomdisk"
      or verbs:find "^partitiondisk"
    if not erases and not verbs:find "^apfs delete" and not verbs:find "^reformat" then
      return call:add((verbs:find "^list" or verbs:find "^info") and "read system:disks" or "change system:disks")
    end
    for _, argument in ipairs(call.arguments) do
      if argument:find "^r?disk%d" or argument:find "^/dev/" or argument:find "^/Volumes/" or argument:find "%z" then
        call:add("destroy disk:{}", argument)
      end
    end
  end,
}
