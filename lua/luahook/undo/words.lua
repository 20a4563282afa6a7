-- The words that undo's handlers and its command have in common.

local hook = require "luahook"

---@class luahook.undo.words
local M = {}

---Why an item was left out, by its state.
M.REASONS = {
  pending = "the store could not be written",
  too_large = "too large",
  too_many = "too many files",
  too_slow = "it would take too long",
  no_space = "no space for it",
  unreadable = "it cannot be read",
  changing = "it keeps changing",
  by_product = "a by-product",
  excluded = "another worktree, or a folder that the system or a running program keeps",
  special = "no regular file",
}

---@param bytes integer
---@return string
function M.size(bytes)
  for _, unit in ipairs { { "GB", 1 << 30 }, { "MB", 1 << 20 }, { "KB", 1 << 10 } } do
    if bytes >= unit[2] then return (("%.1f %s"):format(bytes / unit[2], unit[1]):gsub("%.0 ", " ")) end
  end
  return bytes .. " B"
end

---@param path string
---@param count integer Of all the files, this one included.
---@return string text Such as "notes/a.txt and 3 more".
function M.first_of(path, count)
  local below = hook.path.inside(hook.path.real(hook.project), path)
  local name = hook.clip(below == "" and "." or below or path, 120)
  return count > 1 and ("%s and %d more"):format(name, count - 1) or name
end

return M
