---@meta luahook.native.tools

---@class luahook.ToolPath
---@field path string Absolute, but not folded.
---@field glob string? Only what this takes below `path`.
---@field recursive boolean If it is a folder, all below it is meant.
---@field lists boolean It sees names, but no content.
---@field reads boolean
---@field writes boolean
---@field deletes boolean

---@class luahook.ToolUse
---@field [integer] luahook.ToolPath
---@field language "bash"|"unreadable"|nil Of the shell text that it runs.
---@field script_field string? The field of the input that holds that text.
---@field content_fields string? The fields that hold what it writes, with spaces between.
---@field sends boolean Data goes to another machine.
---@field destroys string? What is lost, such as "git:worktree".
---@field unsandboxed boolean It asks for more than the client's sandbox allows.
---@field complete boolean This is all that it does.

---@class luahook.native.tools
local tools = {}

---What the current call does.
---@param original? boolean As it was before any rewrite.
---@return luahook.ToolUse
function tools.use(original) end

---The current call, with its input as the handlers before this one have left it.
---@return { client: string, event: string?, tool: string?, input: any }
function tools.call() end

---@return table<string, string> fields For each known tool, the fields of its input, with spaces between.
function tools.fields() end

---@return string matcher Takes each tool whose input can name a script, a path or something to destroy.
function tools.matcher() end

return tools
