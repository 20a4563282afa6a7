local handler_files = require "luahook.cli.import.handler_file"
local hook = require "luahook"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local scratch = require "luahook.cli.scratch"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

local HOW_TO_GET <const> = "`luahook test` needs Lua 5.4 and busted. On Debian or Ubuntu: sudo apt install lua5.4 "
  .. "lua-busted. Elsewhere, with Lua 5.4 installed: luarocks --lua-version 5.4 install busted"

-- The `busted` on PATH may belong to another version of Lua, so this starts its runner directly.
local PROBE <const> = 'assert(_VERSION == "Lua 5.4") require "busted.runner" require "dkjson"'
local RUNNER <const> = [[
package.path = os.getenv "LUAHOOK_MODULES" .. ";" .. package.path
require "busted.runner" { standalone = false }
]]

---@return string lua
local function interpreter()
  for _, name in ipairs { "lua5.4", "lua54", "lua" } do
    local result = hook.run { name, "-e", PROBE }
    if result and result.ok then return name end
  end
  return terminal.fail(HOW_TO_GET)
end

---@param folder string
---@return string[] specs Without those of packs, which are for their own directories.
local function specs_in(folder)
  local function spec(name) return name:find "_spec%.lua$" and not name:find "^packs/" and folder .. "/" .. name end
  return lists.map(places.lua_files(folder), spec)
end

---@param directory string
---@param operands string[]
---@return string[] specs
local function specs_for(directory, operands)
  local specs = {}
  for _, operand in ipairs(operands[1] and operands or { directory }) do
    local path = hook.path.resolve(operand)
    local is_folder = terminal.must(hook.fs.stat(path)).type == "directory"
    lists.extend(specs, is_folder and specs_in(path) or { path })
  end
  return lists.map(specs, function(path) return hook.path.inside(hook.cwd, path) or path end)
end

---An imported hook runs a command of the real project. In a scratch project it would fail, and every spec with it.
---@param directory string
---@param copy string Where a copy may go.
---@param is_quiet boolean?
---@return string scripts The directory, or a copy without such hooks.
local function without_imported(directory, copy, is_quiet)
  local imported = handler_files.paths(directory)
  if not imported[1] then return directory end
  local result = terminal.must(hook.run { "cp", "-RL", directory, copy })
  if not result.ok then terminal.fail("cannot copy the scripts for the specs: %s", result.stderr) end
  for _, path in ipairs(imported) do
    terminal.must(os.remove(copy .. "/" .. path))
  end
  if not is_quiet then
    local hooks = terminal.count(#imported, "imported hook")
    terminal.say("The specs run without %s, which only the real project can run.", hooks)
    io.stdout:flush()
  end
  return copy
end

---@param folder string
---@param directory string
---@param options table<string, any>
---@return string[] assignments
local function prepare(folder, directory, options)
  for name, text in pairs(system.embedded "lua/test/") do
    terminal.must(hook.fs.write(folder .. "/" .. name, text))
  end
  terminal.must(hook.fs.write(folder .. "/runner.lua", RUNNER))
  terminal.must(hook.fs.write(folder .. "/config.lua", "return {}")) -- a .busted here is the project's, not the hooks'
  return {
    "LUAHOOK=" .. system.executable(),
    "LUAHOOK_SCRIPTS=" .. without_imported(directory, folder .. "/scripts", options.json),
    "LUAHOOK_FLAGS=" .. (places.is_pack(directory) and "--as-pack" or ""),
    ("LUAHOOK_MODULES=%s/?.lua;%s/lib/?.lua;%s/lib/?/init.lua"):format(folder, directory, directory),
  }
end

---@param options table<string, any>
---@param operands string[]
---@return integer? status
local function run(options, operands)
  local directory = places.existing(options).directory
  local lua, specs = interpreter(), specs_for(directory, operands)
  if not specs[1] then
    terminal.fail("there is no *_spec.lua in %s; `luahook new` writes one", operands[1] or terminal.short(directory))
  end
  local folder <close> = scratch.folder()
  local output = options.json and "json" or terminal.coloured and "utfTerminal" or "plainTerminal"
  local words = lists.extend({ "env" }, prepare(folder.path, directory, options))
  lists.extend(words, { lua, folder.path .. "/runner.lua", "--output=" .. output })
  words[#words + 1] = "--config-file=" .. folder.path .. "/config.lua"
  words[#words + 1] = options.filter and "--filter=" .. options.filter:gsub("%p", "%%%0")
  if not os.execute(table.concat(lists.map(lists.extend(words, specs), hook.shell.quote), " ")) then
    return terminal.FAILURE
  end
end

---@type luahook.cli.Command
return {
  summary = "Run the directory's specs",
  operands = "[SPEC...]",
  description = [[
Runs every *_spec.lua in the scripts directory, or the files and folders given, under busted on Lua 5.4. Specs can
require luahook.testing, which sends events through the real dispatcher in a scratch project.

The exit status is 1 if a spec fails, or if there is none.]],
  options = {
    { name = "filter", value = "TEXT", help = "Only the tests whose name holds this" },
    places.options.dir,
    { name = "json", help = "Print busted's report as JSON" },
  },
  example = "luahook test\nluahook test --filter publish",
  run = run,
}
