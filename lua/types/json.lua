---@meta luahook.json

---Reads and writes JSON.
---@class luahook.json
---@field null lightuserdata JSON's null, in events too.
local json = {}

---Reads a value. Whole numbers become integers.
---@param text string
---@return any value
---@return string? problem With line and column.
function json.decode(text) end

---Writes one line, with new keys sorted. What came from `decode` or the event and is unchanged goes out as it came in.
---Raises on a value that JSON cannot hold.
---@param value any
---@param options? { indent: integer? } With `indent`, each member gets a line, indented by so many spaces a level (at most 16).
---@return string
function json.encode(value, options) end

---Marks a table as a list, so that it is `[]` and not `{}` when empty.
---@generic T: table
---@param list? T
---@return T
function json.array(list) end

return json
