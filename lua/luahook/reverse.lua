---Reverses a list in place.
---@generic T: table
---@param list T
---@return T
return function(list)
  for index = 1, #list // 2 do
    list[index], list[#list + 1 - index] = list[#list + 1 - index], list[index]
  end
  return list
end
