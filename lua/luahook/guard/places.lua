-- Where a path lies, as far as deleting it goes.
local hook = require "luahook"

---@class luahook.guard.Place
---@field path string
---@field kind "vital"|"project"|"outside"|"unknown"|"inside"|"temporary"|"sweep"

---@class luahook.guard.places
local places = {}

local LONGEST_PATH <const> = 4096

local SHARED_TEMPORARY = { "/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", "/dev/shm" }

local project = hook.path.real(hook.project)
local home = hook.home and hook.path.real(hook.home)

---@param path string
---@param folder string
local function is_below(path, folder) return path ~= folder and hook.path.inside(folder, path) end

---@param folder string
---@param path string?
local function holds(folder, path) return path ~= nil and hook.path.inside(folder, path) end

---A temporary folder stops being one where the project or the home folder was put into it.
---@param path string
---@param root string
local function is_scratch_in(path, root)
  if not is_below(path, root) then return false end
  local top = path:match("^[^/]+", #root + 2)
  return not holds(root .. "/" .. top, project) and not holds(root .. "/" .. top, home)
end

---@param path string
function places.is_temporary(path)
  for _, root in ipairs(SHARED_TEMPORARY) do
    if path == root then return false end
    if is_scratch_in(path, root) then return true end
  end
  local own = os.getenv "TMPDIR"
  own = own and own:find "^/." and hook.path.real(own)
  return own and (path == own or is_scratch_in(path, own))
end

---@param path string
local function kind_of(path)
  if path == project or path == project .. "/.git" then return "project" end
  if is_below(path, project) and project ~= "/" and project ~= home then return "inside" end
  if holds(path, project) or holds(path, home) then return "vital" end
  if places.is_temporary(path) then return "temporary" end
  return path:find "^/[^/]*$" and path ~= "/tmp" and hook.fs.stat(path) and "vital" or "outside"
end

---Deleting all that a folder holds is as good as deleting it. A link is followed only where a slash comes after it.
---@param path string
---@param word string
---@param glob boolean
local function reached(path, word, glob)
  local follows = word:find "/%.?$" ~= nil
  while glob do
    local folder, name = path:match "^(.*)/(.*)"
    if name == "" or name:gsub("%b[]", ""):find "[^*?.]" and not name:find "^!%(" then break end
    if name:find "%[" and hook.fs.stat(path) then break end
    path, follows = folder == "" and "/" or folder, true
  end
  local folder, name = path:match "^(.*)/(.*)"
  if follows or folder == "" then return follows and hook.path.real(path) or path end
  return hook.path.real(folder):gsub("/$", "") .. "/" .. name
end

---The known start of a path must keep it below a folder whose content may go.
---@param path string
local function partly_known_kind(path)
  local folder, start = path:match "^([^\0]*)/([^\0/]*)\0"
  if not folder or path:find "^/tmp/\0/%.?%*" then return "unknown" end -- Without a TMPDIR, $TMPDIR/* is /*.
  folder = hook.path.real(folder .. "/")
  local kind = kind_of(folder:gsub("/$", "") .. "/" .. start .. "?")
  if folder == project and start:find "^%.?$" then return "unknown" end
  return (kind == "inside" or kind == "temporary") and kind or "unknown"
end

---Whether a glob could take the project, a folder above it, or its history.
---@param path string
local function may_take_project(path)
  local globs = require "luahook.guard.globs"
  local folder, rest = globs.split(path)
  local glob = globs.quote(folder) .. rest
  local ok, takes = pcall(hook.path.match, glob .. "/", project)
  if ok and takes then return true end
  ok, takes = pcall(hook.path.match, glob, project .. "/.git")
  return ok and takes and glob:find "/%.[^/]*$" ~= nil
end

---Where `word`, given to `command`, leads.
---@param command luahook.Command
---@param word string
---@param folder? string In place of the command's own.
---@return luahook.guard.Place
function places.of(command, word, folder)
  if command.remote then
    local kind, run, host_path = require "luahook.guard.containers"(command, word)
    return run and host_path and places.of(run, host_path) or { path = word, kind = kind }
  end
  local path = command:path(folder and not word:find "^[/\0]" and folder .. "/" .. word or word)
  if path:find("\0", 1, true) then return { path = path, kind = partly_known_kind(path) } end
  if #path > LONGEST_PATH then return { path = path, kind = "unknown" } end
  local above, rest -- After a link, `..` leads up from its target.
  if word:find("/..", 1, true) then
    above, rest = word:match "^(.*[^./]/%.%.)%f[/\0](.*)"
  end
  if above and not folder and not above:find "[*?[\0]" then
    path = command:path(hook.path.real((above:find "^/" and "" or command:path "." .. "/") .. above) .. rest)
  end
  local glob = command.globs ~= nil and command.globs[word] == true
  path = reached(path, word, glob)
  return { path = path, kind = glob and path:find "[*?[]" and may_take_project(path) and "project" or kind_of(path) }
end

return places
