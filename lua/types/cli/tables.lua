---@meta luahook.native.tables

---@class luahook.cli.Event
---@field name string
---@field matched string? The input field that a matcher tests.
---@field refusal "block"|"permission"|"behavior"|"exit"|nil How it says no.
---@field input string Its own input, as words `name:type`; no type means string, and `?` optional.
---@field since string? The first Claude Code that knows it, where the oldest that we support does not.
---@field guards_call boolean
---@field borrows_guards boolean PreToolUse handlers judge it too.
---@field keeps_going boolean
---@field seconds integer A handler's default limit.
---@field timeout number? The client's default, where it is below ours.

---@class luahook.cli.Shape
---@field type "any"|"boolean"|"number"|"integer"|"string"|"list"|"table"
---@field or_one boolean A single item will do for the list.
---@field choices string[]?
---@field items luahook.cli.Shape?
---@field members luahook.cli.Member[]?

---@class luahook.cli.Member
---@field name string
---@field shape luahook.cli.Shape
---@field required boolean
---@field kind "common"|"specific"|"shorthand"|nil Of a reply's field.

---@class luahook.native.tables
local tables = {}

---@return luahook.cli.Event[]
function tables.events() end

---@param name string Letter case, `_` and `-` do not matter.
---@return luahook.cli.Event?
function tables.event(name) end

---@param event string
---@return luahook.cli.Member[] fields All that a reply to it may hold.
function tables.fields(event) end

---@return luahook.cli.Member[] keys Of a handler's table.
function tables.keys() end

---@param path string Below a scripts directory.
---@return luahook.cli.Event? event The one that a file of this name handles.
---@return boolean async
function tables.event_of(path) end

---Where Claude Code keeps the settings for a project.
---@param project string
---@return table<luahook.cli.Scope, string>
function tables.settings_files(project) end

return tables
