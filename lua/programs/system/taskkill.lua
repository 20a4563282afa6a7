return {
  syntax = "any-words",
  inspect = function(_, call)
    for index, argument in ipairs(call.arguments) do
      local option, value = argument:lower():match "^/+(%a+)$", call.arguments[index + 1]
      if option == "im" and value then call:add("destroy:by-name process:{}", (value:gsub("%.exe$", ""))) end
      if option == "pid" and value then call:add("destroy process:{}", value) end
    end
  end,
}
