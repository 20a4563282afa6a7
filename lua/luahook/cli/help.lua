-- Help and the man page, from what the commands declare.

local command_line = require "luahook.cli.command_line"
local lists = require "luahook.lists"
local system = require "luahook.native.system"

local PURPOSE <const> = "run Lua scripts as the hooks of Claude Code and similar agents"
local EXAMPLE <const> = "luahook init\nluahook try --bash 'git push --force'"

---@class luahook.cli.help
local M = {}

---@param rows [string, string][]
---@return string
local function columns(rows)
  local width = math.max(0, table.unpack(lists.map(rows, function(row) return #row[1] end)))
  return table.concat(lists.map(rows, function(row) return ("  %-" .. width .. "s  %s\n"):format(row[1], row[2]) end))
end

---@param example string
---@return string
local function example_section(example) return "\nExample:\n" .. example:gsub("[^\n]+", "  %0") .. "\n" end

---@param name string
---@param command luahook.cli.Command
---@return string
local function synopsis(name, command)
  return "luahook " .. name .. (command.options[1] and " [OPTIONS]" or "") .. (command.operands or ""):gsub("^.", " %0")
end

---@param option luahook.cli.Option
---@return [string, string] flags_and_help
local function option_row(option)
  local flags = (option.short and "-" .. option.short .. ", " or "") .. "--" .. option.name
  local choices = option.choices and ": " .. table.concat(option.choices, ", ") or ""
  return { flags .. (option.value and " " .. option.value or ""), option.help .. choices }
end

---@return string
function M.overview()
  local rows = lists.map(command_line.names(), function(name) return { name, command_line.command(name).summary } end)
  local text =
    "luahook: %s\n\nusage: luahook COMMAND [OPTIONS]\n\n%s%s\nEach command has --help; luahook has --version.\n"
  return text:format(PURPOSE, columns(rows), example_section(EXAMPLE))
end

---@param name string
---@return string
function M.command(name)
  local command = command_line.command(name)
  local options = command.options[1] and "\nOptions:\n" .. columns(lists.map(command.options, option_row)) or ""
  local text = ("usage: %s\n\n%s\n"):format(synopsis(name, command), command.description)
  return text .. options .. example_section(command.example)
end

---@param text string
---@return string
local function roff(text)
  local escaped = text:gsub("[\\'`-]", { ["\\"] = "\\e", ["'"] = "\\(aq", ["`"] = "\\(ga", ["-"] = "\\-" })
  return (escaped:gsub("[^\n]+", "\\&%0"):gsub("\n\n", "\n.PP\n"))
end

---@param name string
---@return string
local function manual_section(name)
  local command = command_line.command(name)
  local lines = { ".SS " .. roff(synopsis(name, command)), roff(command.description) }
  for _, row in ipairs(lists.map(command.options, option_row)) do
    lists.extend(lines, { ".TP", ".B " .. roff(row[1]), roff(row[2]) })
  end
  return table.concat(lists.extend(lines, { ".PP", ".RS", ".EX", roff(command.example), ".EE", ".RE" }), "\n")
end

local MANUAL <const> = [[
.TH LUAHOOK 1 "" "luahook %s" "User Commands"
.SH NAME
luahook \- %s
.SH SYNOPSIS
.B luahook
.I COMMAND
.RI [ OPTIONS ]
.SH COMMANDS
%s
.SH EXIT STATUS
0 for success, 1 for a failure or a finding, 64 for a wrong command line.
.B run
answers on stdout instead.
.SH FILES
.TP
.IR .claude/luahook/ ", " ~/.claude/luahook/
The scripts of a project, and of the user.
.TP
.I ~/.local/state/luahook/
The log, recorded events and the state of handlers. XDG_STATE_HOME moves it.
.SH SEE ALSO
The manual, in share/doc/luahook.
]]

---@return string
function M.manual()
  return MANUAL:format(system.version, PURPOSE, table.concat(lists.map(command_line.names(), manual_section), "\n"))
end

return M
