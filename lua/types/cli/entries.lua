---@meta luahook.native.entries

---@class luahook.cli.Run
---@field argv string[]? What the client starts, if the entry is in exec form.
---@field command luahook.Command The one that holds `run`.
---@field program string
---@field names_luahook boolean Otherwise it is a plugin's launcher, or some other program's `run`.
---@field flags table<string, string|true>
---@field given string The directory, as the arguments give it.
---@field directory string The same, made absolute.

---@class luahook.native.entries
local entries = {}

---@param entry string The JSON of one hook in an agent's settings.
---@param project string
---@param variables table<string, string> What the client fills in.
---@return luahook.Command[] commands All that it runs. In shell form they start with an `export` of each variable.
---@return luahook.cli.Run? run Nil where it has no `run` with a directory.
function entries.read(entry, project, variables) end

return entries
