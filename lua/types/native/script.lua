---@meta luahook.native.script

---What the client takes from a hook on the event that the handler was written for.
---@class luahook.script.Rules
---@field event string
---@field is_async boolean
---@field can_refuse boolean
---@field can_approve boolean
---@field common table<string, true> The fields at the top of an answer.
---@field specific table<string, true> Those inside `hookSpecificOutput`.

---A program that `luahook.native.programs.start` has started.
---@class luahook.script.Task
---@field wait_for_line fun(self: luahook.script.Task): string The start of its output, once that has a line.
---@field finish fun(self: luahook.script.Task): luahook.RunResult
---@field release fun(self: luahook.script.Task) Leaves it running.

---@class luahook.native.script
local script = {}

---@param tool_name string? In place of the client's.
---@return string line The event as the client wrote it, but for any rewrites so far.
function script.input(tool_name) end

---@return luahook.script.Rules
function script.rules() end

---@param reply string JSON.
---@return string? problem
function script.check(reply) end

return script
