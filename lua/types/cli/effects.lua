---@meta luahook.native.effects

---@class luahook.native.effects
local effects = {}

---What a call does, with the descriptions of a scripts directory.
---@param directory string
---@param client string
---@param event string JSON, in the client's form.
---@return luahook.Effect[][]? parts One list for each file, where the call is a patch.
---@return string? problem Which description is broken.
function effects.of_event(directory, client, event) end

---What is wrong with each broken description of a scripts directory.
---@param directory string
---@return string[] problems Each starts with the file's name.
function effects.problems(directory) end

return effects
