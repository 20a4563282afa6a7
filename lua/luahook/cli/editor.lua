-- The files that teach lua-language-server about events, replies and helpers.

local hook = require "luahook"
local lists = require "luahook.lists"
local schema = require "luahook.cli.schema"
local system = require "luahook.native.system"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.editor
local M = { CONFIG = ".luarc.json" }

local LUARC <const> = [[
{
  "runtime.version": "Lua 5.4",
  "runtime.path": ["lib/?.lua", "lib/?/init.lua", "?.lua"],
  "workspace.library": [".types"],
  "workspace.ignoreDir": ["packs"],
  "workspace.checkThirdParty": false
}
]]

local COPIED <const> = "---@diagnostic disable\n-- A copy for the editor; luahook runs the one that is built into it.\n"

local BUSTED <const> = [[
---@meta

---@type fun(name: string, body: fun())
describe, it, pending = nil, nil, nil
---@type fun(body: fun())
before_each, after_each, setup, teardown, finally = nil, nil, nil, nil, nil
---@type any
assert = nil
]]

---@param name string
---@param parent string?
---@param fields luahook.cli.Field[]
---@return string
local function class(name, parent, fields)
  local lines = { ("---@class luahook.%s%s\n"):format(name, parent and ": luahook." .. parent or "") }
  for _, field in ipairs(fields) do
    lines[#lines + 1] = ("---@field %s%s %s\n"):format(field.name, field.optional and "?" or "", field.type)
  end
  return table.concat(lines)
end

---@param event luahook.cli.Event
---@return string
local function classes_of(event)
  local name = event.name
  local answer = event.keeps_going and "" or "|string"
  local matched = "matched: luahook.Command|luahook.Effect"
  local run = ("fun(event: luahook.%s, %s): luahook.%s.Reply%s|nil"):format(name, matched, name, answer)
  return table.concat({
    class(name, "Event", schema.input(event)),
    class(name .. ".Reply", nil, schema.reply(event)),
    class(name .. ".Handler", "Keys", { { name = "run", type = run } }),
  }, "\n")
end

---@return string
local function event_definitions()
  local parts = { "---@meta\n", class("Event", nil, schema.common_input()), class("Keys", nil, schema.keys()) }
  return table.concat(lists.extend(parts, lists.map(tables.events(), classes_of)), "\n")
end

---@return table<string, string> files By path below .types/.
local function definitions()
  local files = { [".gitignore"] = "*\n", ["events.lua"] = event_definitions(), ["busted.lua"] = BUSTED }
  for folder, header in pairs { ["lua/types/"] = "", ["lua/test/"] = COPIED, ["./lua/"] = COPIED } do
    for path, text in pairs(system.embedded(folder)) do
      files[path] = not path:find "^cli/" and not path:find "^native/" and header .. text or nil
    end
  end
  return files
end

---Writes the definitions that differ, and a .luarc.json unless there is one.
---@param directory string
function M.write(directory)
  for name, text in pairs(definitions()) do
    local path = directory .. "/.types/" .. name
    if hook.fs.read(path) ~= text then terminal.must(hook.fs.write(path, text)) end
  end
  local config = directory .. "/" .. M.CONFIG
  if not hook.fs.stat(config) then terminal.must(hook.fs.write(config, LUARC)) end
end

return M
