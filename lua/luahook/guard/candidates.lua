-- The paths that a word may stand for, where it is a glob or comes from another command.
local globs = require "luahook.guard.globs"
local hook = require "luahook"

---A glob with wildcards in more of its names could take long to expand.
local MOST_WILD_NAMES = 2

---Programs that print the paths they are given, or paths below them, and the operand with which those start.
local FIRST_LISTED = { echo = 1, ls = 1, realpath = 1, readlink = 1, grep = 2, rg = 2 }

---@param path string
---@return string
local function without_wild_end(path)
  local start, wild = path:gsub("%f[*]%*+$", "")
  return wild == 0 and path or (start:gsub("[./]$", ""))
end

---@param folder string
---@param glob string Below it, starting with a slash.
---@param paths string[]
local function add_matches(folder, glob, paths)
  if glob:find "[\0{}\\]" or select(2, glob:gsub("[*?[][^/]*", "")) > MOST_WILD_NAMES then return end
  local ok, matches = pcall(hook.fs.glob, globs.quote(folder) .. glob:gsub("%*+", "*"))
  local takes_dot_files = glob:find "/%.[^/]*$"
  for _, match in ipairs(ok and matches or {}) do
    if takes_dot_files or not match:find "/%.[^/]*$" then paths[#paths + 1] = match end
  end
end

---Expanding a glob finds only files.
---@param folder string
---@param glob string Below it, starting with a slash.
---@param paths string[]
local function add_hidden_entries(folder, glob, paths)
  if not glob:find "^/%.[^/\0]*$" then return end
  for name in pairs(require("luahook.native.files").list(folder .. "/") or {}) do
    local ok, matches = pcall(hook.path.match, glob, "/" .. name)
    if ok and matches then paths[#paths + 1] = folder .. "/" .. name end
  end
end

---@param find luahook.Command
---@param paths string[]
local function add_found(find, paths)
  for _, word in ipairs(find.words) do
    if word == "!" or word == "-not" or word == "-prune" then return end
  end
  local start = find.operands[1] and find.operands[1] ~= "(" and find.operands[1] or "."
  paths[#paths + 1] = find:path(start)
  paths[#paths + 1] = find:path(start .. "/\0")
  for _, name in ipairs(find:values("-name", "-iname")) do
    paths[#paths + 1] = find:path(start .. "/" .. without_wild_end(name))
  end
end

---The sources and the lists of words that have been gone through, for each purpose. Many words may share one long source.
---@type table<string, table<table, true>>
local done = {}

---@param source luahook.Command
---@param paths string[]
local function add_printed(source, paths)
  if source.program == "find" then add_found(source, paths) end
  for index = FIRST_LISTED[source.program] or #source.operands + 1, #source.operands do
    paths[#paths + 1] = source:path(source.operands[index])
  end
end

---@param command luahook.Command
---@param word string
---@param purpose string What another command prints is given only once for each.
---@return string[]
return function(command, word, purpose)
  local paths = {}
  if word ~= "\0" then
    paths[1] = without_wild_end(command:path(word)):gsub("^$", "/") -- `.env*` says enough, whatever exists.
    if command.remote then return paths end
    local folder, glob = globs.split(command:path(word))
    add_matches(folder, glob, paths)
    add_hidden_entries(folder, glob, paths)
    return paths
  end
  local seen = done[purpose] or {}
  done[purpose] = seen
  for _, source in pairs(not seen[command.words] and command.sources or {}) do
    if not seen[source] then add_printed(source, paths) end
    seen[source] = true
  end
  seen[command.words] = true
  return paths
end
