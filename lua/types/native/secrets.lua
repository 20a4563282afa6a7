---@meta luahook.native.secrets

---@class luahook.native.secrets
---@field START_SIZE integer The size in bytes of each key that `finder` takes.
local M = {}

---Whether some twelve or more characters in a row look random. If a text has such a part, so has any that holds it.
---@param text string
---@return boolean
function M.has_random_part(text) end

---Makes a function that gives the next place at which one of the table's keys stands, and the value for that key.
---@generic T
---@param starts table<string, T>
---@return fun(text: string, from: integer): integer?, T
function M.finder(starts) end

return M
