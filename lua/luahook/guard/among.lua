-- Sets of names are kept as strings, since loading one string costs far less than building a table.

---@param name string?
---@param names string Each with a space before and after it.
---@return boolean
return function(name, names) return name ~= nil and names:find(" " .. name .. " ", 1, true) ~= nil end
