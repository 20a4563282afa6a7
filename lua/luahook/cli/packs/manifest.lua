-- A pack's pack.json, and the events that its files are named after.

local hook = require "luahook"
local lists = require "luahook.lists"
local native = require "luahook.native.packs"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"

local LARGEST_KILOBYTES <const>, LONGEST_NAME <const> = 64, 64

---@alias luahook.cli.Grants table<string, string[]|boolean>

---@class luahook.cli.Manifest
---@field name string
---@field version string?
---@field description string?
---@field limits table<string, number>?
---@field needs luahook.cli.Grants?

---@class luahook.cli.packs.manifest
local M = { PLAIN_WORD = ("a plain word: at most %d letters, digits, `-` and `_`"):format(LONGEST_NAME) }

---@param name string
---@return boolean
function M.is_plain(name) return #name <= LONGEST_NAME and name:find "^%w[%w_-]*$" ~= nil end

---@param paths string[]
---@return string[] events Sorted.
function M.events(paths) return lists.keys(lists.set(lists.names(lists.map(paths, tables.event_of)))) end

---@param paths string[]
---@param event string
---@return boolean
function M.handles(paths, event) return lists.set(M.events(paths))[event] == true end

---@param grants luahook.cli.Grants?
---@param name string
---@return boolean
function M.may_reply(grants, name)
  local reply = grants and grants.reply
  return type(reply) == "table" and lists.set(reply)[name] == true
end

---@param glob string
---@return string? problem
local function glob_problem(glob)
  local usable, cause = pcall(hook.path.expand, (glob:gsub("^!", "")))
  if not usable then return tostring(cause):match "%((.*)%)$" or tostring(cause) end
  if ("/" .. glob .. "/"):find "[/!]%.%./" then return "`..` matches nothing; start the glob with `/` or `~/`" end
  local bare = glob:gsub("\\.", ""):gsub("%b[]", ""):gsub("%b{}", "")
  if bare:find "[[{]" then return "a bracket is not closed" end
end

---@param name string
---@return string? problem
local function reply_problem(name)
  local grants = native.reply_grants()
  grants.defer = "defer"
  if name == "extra" then return "it is never granted" end
  if grants[name] == nil then return "no reply has that field" .. terminal.suggest(name, lists.keys(grants)) end
  if grants[name] and grants[name] ~= name then return ("its grant is called `%s`"):format(grants[name]) end
end

---@type table<string, fun(item: string): string|false|nil>
local PROBLEM_WITH <const> = {
  read = glob_problem,
  write = glob_problem,
  reply = reply_problem,
  env = function(name) return not name:find "^[%a_][%w_]*$" and "that is not a variable's name" end,
  run = function(name) return (name == "" or name:find "%c") and "that is not a program's name" end,
}

---@param manifest luahook.cli.Manifest
---@param paths string[]
---@return string? problem
local function problem_in(manifest, paths)
  if not M.is_plain(manifest.name) then
    return ("the name `%s` is not %s"):format(hook.clip(manifest.name, 80), M.PLAIN_WORD)
  end
  for _, kind in ipairs(lists.keys(PROBLEM_WITH)) do
    local items = (manifest.needs or {})[kind]
    for _, item in ipairs(type(items) == "table" and items or {}) do
      local problem = PROBLEM_WITH[kind](item)
      if problem then return ("`needs.%s` has `%s`: %s"):format(kind, hook.clip(item, 80), problem) end
    end
  end
  if M.handles(paths, "WorktreeCreate") and not M.may_reply(manifest.needs, "worktreePath") then
    return "a WorktreeCreate handler replaces the agent's own worktrees; add `worktreePath` to `needs.reply`"
  end
end

---@param text string
---@param paths string[] The pack's files.
---@return luahook.cli.Manifest? manifest
---@return string? problem
function M.parse(text, paths)
  if #text > LARGEST_KILOBYTES << 10 then return nil, ("pack.json: the limit is %d KB"):format(LARGEST_KILOBYTES) end
  local manifest, problem = native.parse_manifest(text)
  if not manifest then return nil, problem end
  problem = problem_in(manifest, paths)
  if problem then return nil, "pack.json: " .. problem end
  return manifest
end

---@param tree luahook.cli.Tree
---@return luahook.cli.Manifest? manifest
---@return string? problem
function M.of(tree)
  if not tree["pack.json"] then return nil, "there is no pack.json; --folder names a pack below the top" end
  return M.parse(tree["pack.json"].content, lists.keys(tree))
end

return M
