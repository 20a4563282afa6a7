-- One line on stderr that says how far long work has got. It is shown only on a terminal, and is erased at the end.

local hook = require "luahook"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

local ERASE_LINE <const> = "\r\27[K"
local SECONDS_BETWEEN_COUNTS <const> = 0.1

---A line that wraps cannot be erased.
local WIDEST <const> = 72

---@class luahook.cli.Progress
---@field is_shown boolean
---@field next_count number When a count may next be shown.
local Progress = {}
Progress.__index = Progress

function Progress:__close()
  if self.is_shown then io.stderr:write(ERASE_LINE) end
end

---Replaces the line, filled in as by `terminal.format`.
---@param template string
---@param ... any
function Progress:say(template, ...)
  if self.is_shown then io.stderr:write(ERASE_LINE, hook.clip(terminal.format(template, ...), WIDEST), " ") end
end

---Cheap enough to call for each item.
---@param activity string
---@param number integer
---@param total integer
function Progress:count(activity, number, total)
  if not self.is_shown or hook.now() < self.next_count then return end
  self.next_count = hook.now() + SECONDS_BETWEEN_COUNTS
  self:say("%s %d of %d", activity, number, total)
end

---For a `<close>` variable.
---@return luahook.cli.Progress
return function()
  local is_shown = system.is_terminal(2) and os.getenv "TERM" ~= "dumb"
  return setmetatable({ is_shown = is_shown, next_count = 0 }, Progress)
end
