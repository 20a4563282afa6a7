-- The binaries that a plugin carries, and their licence notices.

local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local native = require "luahook.native.packs"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

local ABOUT <const> = [[
The programs in the folder above are luahook %s, under the licence in `luahook`.

They are linked statically with Lua, PCRE2 and its sljit, lua-cjson, the GNU C Library and libgcc. The other files here
are the notices of the packages that luahook was built with, and the licences that those refer to.

The GNU C Library is under the LGPL, version 2.1 or later. To use another version of it, build luahook from its source
against that version, and put the result in place of the program here.
]]

---@class luahook.cli.plugin.runtime
local M = {}

---Only a static build holds notices, under the paths that they had where it was built.
---@return luahook.cli.Tree
local function own_binary()
  local tree = {}
  for path, text in pairs(system.embedded "/") do
    tree["notices/" .. path:gsub("/copyright$", ""):match "[^/]*$"] = { content = text }
  end
  if not next(tree) then return tree end
  tree["notices/luahook"] = { content = system.embedded("LICENSE")[""] }
  tree["notices/README"] = { content = ABOUT:format(system.version) }
  tree["luahook-" .. native.platform()] =
    { content = terminal.must(hook.fs.read(system.executable())), executable = true }
  return tree
end

---@param others string[]? Each PLATFORM=FILE.
---@return luahook.cli.Tree
function M.files(others)
  local tree = own_binary()
  for _, given in ipairs(others or {}) do
    local platform, path = given:match "^(%u%w*%-[%w_]+)=(.+)$"
    if not platform then
      terminal.misuse("--binary takes PLATFORM=FILE, such as Darwin-arm64=luahook, not `%s`", given)
    end
    local content = terminal.must(hook.fs.read(path))
    if not content:sub(1, 64):find "\0" then terminal.fail("%s is not a compiled program", path) end
    tree["luahook-" .. platform] = { content = content, executable = true }
  end
  return tree
end

---@param tree luahook.cli.Tree
---@param folder string
function M.write(tree, folder)
  trees.write(tree, folder)
  local platforms = lists.map(
    lists.keys(files.list(folder) or {}),
    function(name) return name:match "^luahook%-(.*)" end
  )
  terminal.say("Binaries: %s", platforms[1] and table.concat(platforms, ", ") or "none")
  if tree["luahook-" .. native.platform()] then return end
  terminal.say "This luahook is not a static build with its licence notices, so it was left out."
end

return M
