-- How handlers' verdicts are ranked and shown.

local terminal = require "luahook.cli.terminal"

---@class luahook.cli.verdicts
local M = { NAMES = { "deny", "ask", "defer", "failed", "allow", "rewrite", "context", "reply", "none", "skipped" } }

---@type table<string, luahook.cli.Style>
local STYLES <const> =
  { deny = "red", failed = "red", ask = "yellow", defer = "yellow", allow = "green", skipped = "faint" }

---@param lines luahook.cli.Line[]
---@return string verdict The strongest of them; "none" where nobody has an opinion.
function M.strongest(lines)
  for _, name in ipairs(M.NAMES) do
    for _, line in ipairs(lines) do
      if line.verdict == name and name ~= "skipped" then return name end
    end
  end
  return "none"
end

---@param verdict string
---@return string column Coloured, and as wide as the longest.
function M.column(verdict) return terminal.paint(STYLES[verdict], terminal.format("%-7s", verdict)) end

---@param microseconds number
---@return string
function M.duration(microseconds) return ("%.2f ms"):format(microseconds / 1000) end

---Prints what a handler said beside its verdict.
---@param line luahook.cli.Line
function M.details(line)
  terminal.quote("    failure: ", line.failure)
  terminal.quote("    warning: ", line.warning)
  terminal.quote("    not approved: ", line.unapproved)
  terminal.quote("    printed: ", line.printed)
end

return M
