-- The walk behind fs.glob.

local files = require "luahook.native.files"
local hook = require "luahook"

local match = hook.path.match

---@param name string
---@return boolean
local function is_literal(name) return not name:find "[*?[\\]" end

---A folder that is itself called `~` must not be taken for the home folder.
---@param folder string
---@param name string
---@return string
local function child(folder, name) return folder == "" and name == "~" and "./~" or folder .. name end

---@class (private) luahook.GlobWalk
---@field names string[] The glob, split at its slashes.
---@field found table<string, true>
---@field seen table<string, true> Two `**` can reach one folder in many ways.
---@field problem string?

---@type fun(walk: luahook.GlobWalk, folder: string, at: integer, entries?: table<string, string>)
local visit

---Carries on from `path`, which the glob's name number `at` has matched.
---@param walk luahook.GlobWalk
---@param path string
---@param kind string? What the listing said it is.
---@param at integer
local function advance(walk, path, kind, at)
  if kind == nil or kind == "link" then kind = (files.stat(path) or {}).type end
  if at == #walk.names then
    if kind == "file" then walk.found[path] = true end
  elseif kind == "directory" then
    visit(walk, path .. "/", at + 1)
  end
end

function visit(walk, folder, at, entries)
  local name, key = walk.names[at], at .. ":" .. folder
  if walk.seen[key] or walk.problem then return end
  walk.seen[key] = true
  if is_literal(name) then return advance(walk, folder .. name, entries and entries[name], at) end
  if hook.remaining() == 0 then walk.problem = "timeout" end
  entries = entries or files.list(folder) or {}
  entries[".git"] = nil
  if name == "**" then visit(walk, folder, at + 1, entries) end
  for entry, kind in pairs(entries) do
    if name == "**" then
      if kind == "directory" then visit(walk, child(folder, entry) .. "/", at) end
    elseif match(name, entry) then
      advance(walk, child(folder, entry), kind, at)
    end
  end
end

---@param glob string
---@return string[]? paths
---@return string? problem
return function(glob)
  local found = {}
  for _, alternative in ipairs(hook.path.expand(glob)) do
    local start, rest = alternative:gsub("^%./", ""):match "^(/?)(.*)"
    if rest:sub(1, 2) == "~/" and start == "" and hook.home then
      start, rest = hook.home .. "/", rest:sub(3)
    end
    local walk = { names = {}, found = found, seen = {} }
    for name in (rest:gsub("/$", "/**"):gsub("%f[^/\0]%*%*$", "**/*")):gmatch "[^/]+" do
      walk.names[#walk.names + 1] = name
    end
    if walk.names[1] then visit(walk, start, 1) end
    if walk.problem then return nil, walk.problem end
  end
  return require("luahook.lists").keys(found)
end
