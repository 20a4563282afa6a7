-- The paths that a word may stand for, where it is a glob or comes from another command.
local hook = require "luahook"

---A glob with wildcards in more of its names could take long to expand.
local MOST_WILD_NAMES = 2

---@param path string
---@return string
local function without_wild_end(path)
  local start, wild = path:gsub("%f[*]%*+$", "")
  return wild == 0 and path or (start:gsub("[./]$", ""))
end

---@param glob string
---@param paths string[]
local function add_matches(glob, paths)
  if glob:find "[\0{}\\]" or select(2, glob:gsub("[*?[][^/]*", "")) > MOST_WILD_NAMES then return end
  local ok, matches = pcall(hook.fs.glob, (glob:gsub("%*+", "*")))
  local takes_dot_files = glob:find "/%.[^/]*$"
  for _, match in ipairs(ok and matches or {}) do
    if takes_dot_files or not match:find "/%.[^/]*$" then paths[#paths + 1] = match end
  end
end

---@param find luahook.Command
---@param paths string[]
local function add_found(find, paths)
  for _, word in ipairs(find.words) do
    if word == "!" or word == "-not" or word == "-prune" then return end
  end
  local start = find.operands[1] and find.operands[1] ~= "(" and find.operands[1] or "."
  paths[#paths + 1] = find:path(start .. "/\0")
  for _, name in ipairs(find:values("-name", "-iname")) do
    paths[#paths + 1] = find:path(start .. "/" .. without_wild_end(name))
  end
end

---@param command luahook.Command
---@param word string
---@return string[]
return function(command, word)
  local paths = {}
  if word ~= "\0" then
    paths[1] = without_wild_end(command:path(word)):gsub("^$", "/") -- `.env*` says enough, whatever exists.
    if not command.remote then add_matches(command:path(word), paths) end
    return paths
  end
  for _, source in pairs(command.sources or {}) do
    if source.program == "find" then add_found(source, paths) end
    for _, listed in ipairs((source.program == "echo" or source.program == "ls") and source.operands or {}) do
      paths[#paths + 1] = command:path(listed)
    end
  end
  return paths
end
