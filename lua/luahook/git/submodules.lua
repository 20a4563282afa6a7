-- Finds the submodules whose work trees have changes. Git would ask each one itself, but under that submodule's own
-- settings, which may name programs. So git is told to look only at their commits, and each is asked here.

local command = require "luahook.git.command"
local files = require "luahook.native.files"
local hook = require "luahook"

local NONE_FOUND <const> = 1
local KEYS <const> = [[^submodule\..*\.(path|ignore)$]]

---@param root string
---@return table<string, { path: string?, ignore: string? }>? submodules By name.
---@return string? problem
local function read_settings(root)
  local submodules = {}
  -- The repository's own settings override those that it commits.
  for _, source in ipairs { { "--file", ".gitmodules" }, {} } do
    local arguments = require("luahook.lists").extend(
      { "config", "-z", table.unpack(source) },
      { "--get-regexp", KEYS }
    )
    local output, problem, code = command.run(root, arguments)
    if not output and code ~= NONE_FOUND then return nil, problem end
    for name, key, value in (output or ""):gmatch "submodule%.([^\n\0]*)%.(%a+)\n([^\0]*)" do
      submodules[name] = submodules[name] or {}
      submodules[name][key] = value
    end
  end
  return submodules
end

---@param root string
---@param path string
---@return boolean
local function is_checked_out(root, path)
  local folder = hook.path.real(root) .. "/" .. path
  return hook.path.real(folder) == folder and files.stat(folder .. "/.git") ~= nil
end

---@param root string
---@return table<string, string>? watched By path, the `ignore` setting of each submodule whose work tree counts.
---@return string? problem
local function find_watched(root)
  local submodules, problem = read_settings(root)
  if not submodules then return nil, problem end
  local named, arguments = {}, { "ls-files", "--stage", "-z", "--" }
  for _, submodule in pairs(submodules) do
    local is_ignored = submodule.ignore == "dirty" or submodule.ignore == "all"
    if submodule.path and not is_ignored and is_checked_out(root, submodule.path) then
      named[submodule.path] = submodule.ignore or "none"
      table.insert(arguments, ":(top,literal)" .. submodule.path)
    end
  end
  if not next(named) then return {} end
  local index
  index, problem = command.run(root, arguments)
  if not index then return nil, problem end
  local watched = {}
  for entry in index:gmatch "[^\0]+" do
    local path = entry:match "^160000 %x+ 0\t(.*)"
    if path then watched[path] = named[path] end
  end
  return watched
end

---@param root string
---@param status_of fun(folder: string): luahook.GitStatus?, string?
---@return table<string, true>? changed By path.
---@return string? problem
return function(root, status_of)
  local watched, problem = find_watched(root)
  if not watched then return nil, problem end
  local changed = {}
  for path, ignore in pairs(watched) do
    local status, cause = status_of(root .. "/" .. path)
    if not status then return nil, ("submodule %s: %s"):format(path, cause) end
    for _, file in ipairs(status.files) do
      if file.status ~= "??" or ignore ~= "untracked" then changed[path] = true end
    end
  end
  return changed
end
