---@meta luahook.native.descriptions

---The descriptions of programs, for the commands and tools that check them.
---@class luahook.native.descriptions
local descriptions = {}

---@return table<string, string> json Of each built-in description, by each name of its program.
function descriptions.built_in() end

---@param json string A built-in description.
---@return string? problem
function descriptions.problem(json) end

---The effects of shell text. The memory that this takes is never freed.
---@param text string
---@param folder string
---@return luahook.Effect[]
function descriptions.effects(text, folder) end

return descriptions
