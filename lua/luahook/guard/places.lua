-- Where a path lies, as far as losing it goes: in the project, in a temporary folder, or elsewhere.
local hook = require "luahook"

---"project" is the project's folder or its history. "vital" is what holds the project or the home folder, or lies at
---the top of the system.
---@alias luahook.guard.Place "project"|"inside"|"temporary"|"vital"|"outside"

local SHARED_TEMPORARY <const> = { "/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", "/dev/shm" }

local inside = hook.path.inside
local project = hook.path.real(hook.project)
local home = hook.home and hook.path.real(hook.home)

---@class luahook.guard.places
local places = { project = project, home = home }

---@param folder string
---@return boolean
local function holds_project_or_home(folder)
  return inside(folder, project) ~= nil or home ~= nil and inside(folder, home) ~= nil
end

---A temporary folder stops being one where the project or the home folder was put into it.
---@param path string
---@param root string
---@return boolean
local function is_scratch_in(path, root)
  local top = (inside(root, path) or ""):match "^[^/]+"
  return top ~= nil and not holds_project_or_home(root .. "/" .. top)
end

---@param path string Absolute. Parts of it may be unknown.
---@return boolean
function places.is_temporary(path)
  path = path:gsub("\0", "?")
  for _, root in ipairs(SHARED_TEMPORARY) do
    if path == root then return false end
    if is_scratch_in(path, root) then return true end
  end
  local of_mac_user = path:match "^/var/folders/[^/]+/[^/]+/T%f[/]"
    or path:match "^/private/var/folders/[^/]+/[^/]+/T%f[/]"
  if of_mac_user then return is_scratch_in(path, of_mac_user) end
  local own = os.getenv "TMPDIR"
  if not (own and own:find "^/.") then return false end
  own = hook.path.real(own)
  return path == own or is_scratch_in(path, own)
end

---@param path string Absolute, with the links above it resolved.
---@return luahook.guard.Place
function places.of(path)
  if path == project or path == project .. "/.git" then return "project" end
  if inside(project, path) and project ~= "/" and project ~= home then return "inside" end
  if holds_project_or_home(path) then return "vital" end
  if places.is_temporary(path) then return "temporary" end
  -- On macOS, /etc, /tmp and /var are links into /private.
  local name = path:match "^/private(/[^/]+)$" or path
  local is_at_top = name:find "^/[^/]*$" and name ~= "/tmp" and hook.fs.stat(path)
  return is_at_top and "vital" or "outside"
end

---Resolves the links above a path. A link at its end stays, since deleting one leaves its target alone.
---@param path string
---@return string
function places.locate(path)
  local folder, name = path:match "^(.+)/(.+)"
  return folder and hook.path.real(folder):gsub("/$", "") .. "/" .. name or path
end

---Calls `visit` for a path and for each folder above it, until it returns something other than nil.
---@generic T
---@param path string?
---@param visit fun(path: string): T?
---@return T?
function places.upward(path, visit)
  while path do
    local found = visit(path)
    if found ~= nil then return found end
    path = path:match "^(.+)/"
  end
end

return places
