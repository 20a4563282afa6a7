-- Which luahook a registration starts. One that came through npm lies in a folder that goes away with npm's cache, a
-- project or a version of Node, and the agent would then refuse every call. So it is copied to the user's data folder,
-- and the copy is registered.

local hook = require "luahook"
local places = require "luahook.cli.place"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

---@class luahook.cli.program
local M = {}

---@param path string
---@return boolean
function M.belongs_to_npm(path) return path:find("/node_modules/", 1, true) ~= nil end

---@return string? path Of the copy, which need not exist. Nil where there is no home folder.
function M.copy_path()
  local data = os.getenv "XDG_DATA_HOME" or ""
  if data:find "^/" then return hook.path.resolve("luahook/bin/luahook", data) end
  return hook.home and hook.path.resolve "~/.local/share/luahook/bin/luahook"
end

---Looks on the PATH that the agent will have, which lacks the folders that `npx` and `npm run` add.
---@param name string
---@return string? path
function M.on_path(name)
  for folder in (os.getenv "PATH" or ""):gmatch "[^:]+" do
    local path = folder .. "/" .. name
    if folder:find "^/" and not M.belongs_to_npm(path) and hook.fs.which(path) then return path end
  end
end

---@return string path The one to register for this luahook.
function M.stable_path()
  local own = system.executable()
  if M.belongs_to_npm(own) then
    return terminal.must(M.copy_path(), "HOME is not set, so there is no place for a copy of luahook")
  end
  -- A link on PATH outlasts an upgrade that moves the file behind it.
  local on_path = M.on_path "luahook"
  return on_path and places.same(on_path, own) and on_path or own
end

---@param path string
---@return string? version Nil where that is no working luahook.
function M.version_of(path)
  local result = hook.run { path, "--version" }
  return result and result.stdout:match "^luahook (%d+%.%d+%.%d+)\n"
end

---Makes the copy the same as this luahook. A newer one stays, as other projects may depend on it.
---@param path string
---@return boolean changed
function M.write_copy(path)
  local version = M.version_of(path)
  if version and system.is_older(system.version, version) then
    terminal.say("Kept %s, as it is the newer luahook %s", terminal.short(path), version)
    return false
  end
  local content = terminal.must(hook.fs.read(system.executable()))
  if version and hook.fs.read(path) == content then return false end
  if not hook.fs.which(path) then os.remove(path) end -- writing would keep its mode
  terminal.must(hook.fs.write(path, content, trees.EXECUTABLE))
  terminal.say("Copied luahook %s to %s, which the hooks start", system.version, terminal.short(path))
  return true
end

---Puts a luahook at `stable_path`, unless this one is there.
function M.install()
  if M.belongs_to_npm(system.executable()) then M.write_copy(M.stable_path()) end
end

return M
