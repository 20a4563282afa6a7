-- Finds the worktree that a word of `git worktree` names.
local hook = require "luahook"
local tasks = require "luahook.describe.tasks"

---@param command luahook.Command
---@param call luahook.Inspection
---@return string? folder Where git keeps a folder for each linked worktree.
local function registry_of(command, call)
  local file = tasks.find_nearest(command, call, ".git/HEAD .git")
  if not file then return nil end
  local own = file.text:match "^gitdir: *([^\n]+)"
  return own and tasks.parent(hook.path.resolve(own, file.folder)) or file.folder .. "/.git/worktrees"
end

---git takes the word for the end of a worktree's path if only one path ends so, and otherwise for a path.
---@param command luahook.Command
---@param call luahook.Inspection
---@param word string
---@return string word
return function(command, call, word)
  local registry = not word:find "^%.*/" and registry_of(command, call)
  local found
  for _, name in ipairs(registry and call:folders_in(registry) or {}) do
    local entry = registry .. "/" .. name
    local written = (call:read_file(entry .. "/gitdir") or ""):match "^([^\n]+)/%.git%s*$"
    local path = written and hook.path.resolve(written, entry)
    if path and path:sub(-#word - 1) == "/" .. word then
      if found then return word end
      found = path
    end
  end
  return found or word
end
