---@meta luahook.native.dialects

---@class luahook.cli.DialectEvent
---@field own_name string

---@class luahook.cli.DialectTool
---@field name string Claude Code's.
---@field own_name string
---@field own_fields table<string, string> By Claude Code's names, where they differ.

---@class luahook.cli.Dialect
---@field title string
---@field fit fun(event: string, field: string): string, boolean What is lost of a reply, and whether an approval is.
---@field events table<string, luahook.cli.DialectEvent> By Claude Code's names.
---@field tools luahook.cli.DialectTool[]

---Of every client but Claude Code, by name.
---@type table<string, luahook.cli.Dialect>
local dialects = {}

return dialects
