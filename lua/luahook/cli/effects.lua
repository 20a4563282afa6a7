-- The effects of a call, as `try` shows them.

local lists = require "luahook.lists"
local native = require "luahook.native.effects"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.effects
local M = {}

---@param place luahook.cli.Place
---@param event string JSON.
---@return luahook.Effect[]? effects
---@return string? problem
function M.of(place, event)
  local parts, problem = native.of_event(place.directory, place.client.name, event)
  if not parts then return nil, problem end
  local all = require("luahook").json.array()
  for _, part in ipairs(parts) do
    lists.extend(all, part)
  end
  for _, effect in ipairs(all) do
    rawset(effect, "command", effect.command and tostring(effect.command))
  end
  return all
end

---@param text string In which a NUL byte stands for a part that is known only at run time.
---@return string
local function with_ellipses(text) return (text:gsub("%z", "…")) end

---@param effect luahook.Effect
---@return string
local function subject_of(effect)
  if effect.kind == "unknown" then return (effect.word and effect.word .. " " or "") .. effect.reason end
  local path = effect.path or effect.pattern
  if path then return terminal.short(with_ellipses(path)) end
  return effect.resource or effect.kind == "run" and "code that luahook has not read" or ""
end

---@param effect luahook.Effect
---@return string[]
local function remarks_on(effect)
  local remarks = {}
  if effect.how and effect.kind ~= "unknown" then remarks[#remarks + 1] = effect.how end
  if effect.recursive then remarks[#remarks + 1] = effect.partial and "some of what is below" or "all that is below" end
  if effect.script then remarks[#remarks + 1] = "in " .. terminal.short(effect.script) end
  if effect.after_failed_cd then remarks[#remarks + 1] = "once cd has failed" end
  if effect.guessed then remarks[#remarks + 1] = "a guess" end
  return remarks
end

---@param effects luahook.Effect[]
function M.show(effects)
  io.stdout:write(terminal.paint("bold", "Effects"), "\n")
  if not effects[1] then terminal.say "  none" end
  for _, effect in ipairs(effects) do
    local remarks = table.concat(remarks_on(effect), ", ")
    local line = terminal.format("  %-8s %s", effect.kind, with_ellipses(subject_of(effect)))
    io.stdout:write(line, remarks ~= "" and terminal.paint("faint", terminal.format("  (%s)", remarks)) or "", "\n")
  end
  terminal.say ""
end

return M
