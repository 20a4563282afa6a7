-- Looks on the disk at what an effect on a file or a whole folder would reach.
local files = require "luahook.native.files"
local hook = require "luahook"
local secret_files = require "luahook.secret_files"

local M = {}

---A remote's address in git's configuration may hold a token.
---@param path string
---@return boolean
local function is_git_config_with_secret(path)
  local lower = path:lower()
  if not lower:find("/.git/", 1, true) or not lower:find "/config$" then return false end
  return require("luahook.approve.git_config").holds_credentials(path)
end

---@param path string
---@return boolean
function M.is_secret(path) return secret_files.is_secret(path) or is_git_config_with_secret(hook.path.real(path)) end

---Programs differ over brackets and backslashes in a glob, so only those that all read alike narrow a search.
---@param globs string[]?
---@return string[]?
local function plain_globs(globs)
  for _, glob in ipairs(globs or {}) do
    if glob:gsub("%[%w+%]", ""):find "[][\\!]" or #glob > 200 then return nil end
  end
  return globs
end

---@param globs string[]
---@param name string
---@return boolean
local function matches_any(globs, name)
  for _, glob in ipairs(globs) do
    if hook.path.match(glob, name) then return true end
  end
  return false
end

---Judges one entry. Its second result is a folder to go on in, for a link that is followed.
---@alias luahook.approve.Visit fun(path: string, kind: string, is_picked: boolean): string?, string?

---@class luahook.approve.Folder
---@field path string
---@field globs string[]? Nil once the folder itself is picked.

---Visits all that lies below `top`, until there is a problem.
---@param call luahook.approve.Call
---@param top string
---@param globs string[]?
---@param visit luahook.approve.Visit
---@return string? problem
function M.walk(call, top, globs, visit)
  local is_top_picked = not globs or matches_any(globs, top:match "[^/]*$")
  local waiting = { { path = top, globs = not is_top_picked and globs or nil } } ---@type luahook.approve.Folder[]
  while waiting[1] do
    local folder = table.remove(waiting)
    for name, kind in pairs(files.list(folder.path) or {}) do
      call.names_left = call.names_left - 1
      if call.names_left < 0 then return "holds too many files to look through" end
      local path = folder.path .. "/" .. name
      local is_picked = not folder.globs or matches_any(folder.globs, name)
      local problem, below = visit(path, kind, is_picked)
      if problem then return ("holds `%s`, which %s"):format(hook.path.inside(top, path) or path, problem) end
      if kind == "directory" and not (name == "objects" and folder.path:find "/%.git$") then below = path end
      if below then waiting[#waiting + 1] = { path = below, globs = not is_picked and folder.globs or nil } end
    end
  end
end

---@param path string
---@return boolean
function M.is_named_as_secret(path) return secret_files.is_named_as_secret(path) or is_git_config_with_secret(path) end

---Judges a read of what lies below a folder.
---@param call luahook.approve.Call
---@param effect luahook.Effect
---@param top string Its path, with links resolved.
---@return string? problem
function M.judge_search(call, effect, top)
  -- A glob that was too wide to expand has the shell follow the links.
  local follows_links = effect.follows_links or effect.pattern and effect.partial and effect.command
  local followed = {}
  return M.walk(call, top, plain_globs(effect.names), function(path, kind, is_picked)
    if kind ~= "link" then return is_picked and M.is_named_as_secret(path) and "holds secrets" or nil end
    if not follows_links then return nil end
    local real = hook.path.real(path)
    local is_folder = files.entry(real) == "directory"
    if not is_picked and not is_folder then return nil end
    if not call:may_read(real) then return "leads out of the project" end
    if M.is_secret(path) then return "holds secrets" end
    local key = real .. (is_picked and "/" or "")
    if followed[key] or not is_folder then return nil end
    followed[key] = true
    return nil, real
  end)
end

return M
