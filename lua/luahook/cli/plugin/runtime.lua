-- The binaries that a plugin carries, and their licence notices.

local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local native = require "luahook.native.packs"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

local ABOUT <const> = [[
The programs in the folder above are luahook, under the licence in `luahook`. The other files here are the notices of
the libraries that are linked into them, and the licences that those refer to.
]]

local ABOUT_GLIBC <const> = [[

The GNU C Library is under the LGPL, version 2.1 or later. To use another version of it, build luahook from its source
against that version, and put the result in place of the program here.
]]

local PLATFORM <const> = "%u%w*%-[%w_]+"

---@class luahook.cli.plugin.runtime
local M = {}

---@param tree luahook.cli.Tree
---@param platform string
---@param path string
local function add_binary(tree, platform, path)
  local content = terminal.must(hook.fs.read(path))
  if not content:sub(1, 64):find "\0" then terminal.fail("%s is not a compiled program", path) end
  tree["luahook-" .. platform] = { content = content, executable = true }
end

---Only a build that holds its libraries holds their notices, under their paths in the build folder.
---@return luahook.cli.Tree
local function own_binary()
  local tree = {}
  for path, text in pairs(system.embedded "") do
    local notice = path:match "%f[^/\0]notices/[^/]+$"
    if notice then tree[notice] = { content = text } end
  end
  if not next(tree) then return tree end
  tree["notices/luahook"] = { content = system.embedded("LICENSE")[""] }
  tree["notices/README"] = { content = ABOUT .. (tree["notices/LGPL-2.1"] and ABOUT_GLIBC or "") }
  add_binary(tree, native.platform(), system.executable())
  return tree
end

---@param folder string As `./dev release` writes it.
---@return luahook.cli.Tree
local function release_binaries(folder)
  local tree = {}
  for name in pairs(terminal.must(files.list(folder))) do
    local platform = name:match("^luahook%-(" .. PLATFORM .. ")$")
    if platform then add_binary(tree, platform, folder .. "/" .. name) end
  end
  if not next(tree) or not hook.fs.stat(folder .. "/notices") then
    terminal.fail("%s is no release: it must hold luahook-PLATFORM files and notices/", terminal.short(folder))
  end
  for name, file in pairs(trees.read(folder .. "/notices")) do
    tree["notices/" .. name] = file
  end
  tree["notices/README"] = { content = ABOUT }
  return tree
end

---@param release string? A folder whose binaries are taken in place of this luahook.
---@param others string[]? Each PLATFORM=FILE.
---@return luahook.cli.Tree
function M.files(release, others)
  if release == "" then terminal.misuse "--binaries is empty" end
  local tree = release and release_binaries(hook.path.resolve(release)) or own_binary()
  for _, given in ipairs(others or {}) do
    local platform, path = given:match("^(" .. PLATFORM .. ")=(.+)$")
    if not platform then
      terminal.misuse("--binary takes PLATFORM=FILE, such as Darwin-arm64=luahook, not `%s`", given)
    end
    add_binary(tree, platform, path)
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
  if tree["notices/README"] or tree["luahook-" .. native.platform()] then return end
  terminal.say "This luahook is not a static build with its licence notices, so it was left out."
end

return M
