-- Some editors start a UTF-8 file with a byte order mark, which is no part of its text.

---@param text string
---@return string
return function(text) return (text:gsub("^\239\187\191", "")) end
