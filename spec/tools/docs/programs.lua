-- The reference of described programs. A family is a folder of lua/programs/.
local lists = require "luahook.lists"
local markdown = require "spec.tools.docs.markdown"
local sources = require "spec.tools.docs.sources"

local INTRODUCTION <const> = [[
# Reference: described programs

luahook knows [the effects](../effects.md) of these programs. Any other gives an `unknown` effect until you
[describe it](../programs.md). To see what luahook makes of one command, run `luahook try --bash 'COMMAND'`.

Names that share a description are joined by `/`. Parentheses hold the subcommands of a subcommand, and `*` stands for
any text. Large cloud tools such as `aws` are judged by their verbs, so few or none of their subcommands are listed.]]

---@param names string With spaces between them.
---@return string
local function joined(names)
  local list = {}
  for name in names:gmatch "%S+" do
    table.insert(list, markdown.code(name))
  end
  return table.concat(list, "/")
end

---@param description luahook.Description
---@return string
local function subcommands_of(description)
  local subcommands = description.subcommands or {}
  local function describe(names)
    local inner = subcommands_of(subcommands[names])
    return inner == "" and joined(names) or ("%s (%s)"):format(joined(names), inner)
  end
  return table.concat(lists.map(lists.keys(subcommands), describe), ", ")
end

local families = {}
for _, path in ipairs(sources.below "lua/programs/*/") do
  local folder, name = path:match "([^/]+)/+([^/]+)%.lua$"
  local description = dofile(path)
  local names, subcommands = joined(description.names or name), subcommands_of(description)
  families[folder] = families[folder] or { names = {}, rows = {} }
  if subcommands == "" then
    table.insert(families[folder].names, names)
  else
    table.insert(families[folder].rows, { names, subcommands })
  end
end

local paragraphs = { INTRODUCTION }
for _, folder in ipairs(lists.keys(families)) do
  local names, rows = families[folder].names, families[folder].rows
  table.insert(paragraphs, "## " .. folder)
  if #names > 0 then table.insert(paragraphs, table.concat(names, ", ")) end
  if #rows > 0 then table.insert(paragraphs, markdown.table({ "Program", "Subcommands" }, rows)) end
end

return table.concat(paragraphs, "\n\n") .. "\n"
