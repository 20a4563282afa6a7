-- Looks a word up in a list that is kept as one string. Such a list costs nothing to load, unlike a table.

---@param word string?
---@param words string Each with one space before and after it.
---@return boolean
return function(word, words) return word ~= nil and words:find(" " .. word .. " ", 1, true) ~= nil end
