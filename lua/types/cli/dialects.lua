---@meta luahook.native.dialects

---@class luahook.cli.DialectEvent
---@field own_name string
---@field takes table<string, true> The shorthands, and the fields without one, that a reply can use there.

---@class luahook.cli.DialectTool
---@field name string Claude Code's.
---@field own_name string
---@field own_fields table<string, string> By Claude Code's names, where they differ.

---@class luahook.cli.Dialect
---@field title string
---@field block_hides_output boolean After a tool, the reason for a block reaches the model in place of the output.
---@field events table<string, luahook.cli.DialectEvent> By Claude Code's names.
---@field tools luahook.cli.DialectTool[]

---Of every client but Claude Code, by name.
---@type table<string, luahook.cli.Dialect>
local dialects = {}

return dialects
