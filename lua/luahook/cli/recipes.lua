-- The recipes that the binary holds. Each folder of examples/ is one, and so are the starter scripts that share a name.
-- A recipe's handlers are laid down under its name, as in Stop/notify.lua, so that any number fit in one directory.

local hook = require "luahook"
local lists = require "luahook.lists"
local system = require "luahook.native.system"
local tables = require "luahook.native.tables"

---@class luahook.cli.Recipe
---@field name string
---@field summary string
---@field is_starter boolean
---@field files table<string, string> By path below a scripts directory.
---@field options table<string, any> Its defaults for luahook.json.

---@class luahook.cli.recipes
local M = {}

---@param files table<string, string>
---@return string sentence The first one of the longest comment that opens a file.
local function summary_from_comments(files)
  local longest = ""
  for _, path in ipairs(lists.keys(files)) do
    local comment = (files[path]:match "^(%-%-.-)\n[^-]" or ""):gsub("^%-%- ", ""):gsub("\n%-%-", "")
    if #comment > #longest then longest = comment end
  end
  return (longest .. " "):match "^(.-)%. " or longest
end

---@param path string Below a recipe's folder.
---@param name string
---@return string
local function installed_path(path, name)
  local is_whole_event = tables.event_of(path) and not path:gsub("^async/", ""):find "/"
  return is_whole_event and ("%s/%s.lua"):format(path:sub(1, -#".lua" - 1), name) or path
end

---@return table<string, luahook.cli.Recipe> recipes By name.
function M.all()
  local recipes, examples = {}, system.embedded "examples/"
  local function recipe(name, is_starter)
    recipes[name] = recipes[name] or { name = name, is_starter = is_starter, files = {}, options = {} }
    return recipes[name]
  end
  for path, text in pairs(system.embedded "scripts/") do
    recipe(path:match "([^/]+)%.lua$", true).files[path] = text
  end
  for path, text in pairs(examples) do
    local name, below = path:match "^([^/]+)/(.+)$"
    if below == "luahook.json" then
      recipe(name, false).options = assert(hook.json.decode(text)).options
    elseif below and below:find "%.lua$" then
      recipe(name, false).files[installed_path(below, name)] = text
    end
  end

  for name, summary in examples["README.md"]:gmatch "\n| %[[^%]]+%]%(([%w-]+)%) | (.-) |" do
    if recipes[name] then recipes[name].summary = summary end
  end
  for _, found in pairs(recipes) do
    found.summary = found.summary or summary_from_comments(found.files)
  end
  return recipes
end

return M
