-- Fetches a pack from a folder or a git repository, and checks it.

local hook = require "luahook"
local manifests = require "luahook.cli.packs.manifest"
local places = require "luahook.cli.place"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

---@class luahook.cli.Origin
---@field source string A URL without credentials, or an absolute path.
---@field ref string?
---@field folder string?
---@field commit string?

---@class luahook.cli.Pack
---@field origin luahook.cli.Origin
---@field tree luahook.cli.Tree
---@field manifest luahook.cli.Manifest

---@class luahook.cli.packs.source
local M = {}

---A pack has no settings or packs of its own.
---@param path string
---@return boolean
function M.skips(path) return path:lower() == "luahook.json" or path:lower():find "^packs%f[/\0]" ~= nil end

---@param url string
---@return string url With no more than the user name that ssh needs.
local function without_credentials(url)
  local scheme, authority, rest = url:match "^([%w+]+://)([^/]*)(.*)"
  if not scheme then return (url:gsub("^([^/:@]*):[^/]*@", "%1@")) end
  local user, host = authority:match "^(.*)@(.*)"
  if (host or authority):gsub("%b[]", ""):find ":%d*%D" then
    terminal.fail "the URL's host or port is malformed; in a password, write `/` as %%2F"
  end
  local kept = user and scheme:find "ssh" and user:match "^[^:]*" .. "@" or ""
  return scheme .. kept .. (host or authority) .. (scheme == "file://" and rest or rest:match "^[^?]*")
end

---@param source string
---@param ref string?
local function expect_plain(source, ref)
  if source == "" or source:find "%c" then terminal.fail "the source is empty, or holds a control character" end
  if source:find "^%-" or source:find "^[%w+]+://%-" or source:find "^[^/]*@%-" then
    terminal.fail "the source looks like an option; write a folder of that name with ./ before it"
  end
  if source:find "^[%w+.-]*::" then terminal.fail("git's `%s` transport is not allowed", source:match "^.-::") end
  if ref and not (ref:find "^[^-+]" and not ref:find "[%c :*^~?[\\]") then
    terminal.fail("`%s` is not a branch, a tag or a commit", ref)
  end
end

---@param folder string?
---@return string? folder In its shortest spelling; nil for the top.
local function subfolder(folder)
  if not folder then return nil end
  local below = not folder:find "%c" and not folder:find "^/" and not ("/" .. folder .. "/"):find "/%.%./"
  if not below then terminal.fail("the folder `%s` must be a path below the source", folder) end
  return hook.path.resolve("/" .. folder):match "^/(.+)"
end

---@param origin luahook.cli.Origin
---@return luahook.cli.Tree
local function read_folder(origin)
  local top = hook.path.real(origin.source)
  local root = hook.path.real(top .. "/" .. (origin.folder or ""))
  if not hook.path.inside(top, root) then terminal.fail("%s is a link that leads out of the source", origin.folder) end
  -- Before reading, as a wrong folder may be a huge one.
  if not places.is_pack(root) then terminal.fail("there is no pack.json in %s", terminal.short(root)) end
  return trees.read(root, M.skips)
end

---@param path string
---@return boolean
local function is_bare_repository(path)
  return places.is_folder(path .. "/objects") and hook.fs.stat(path .. "/HEAD") ~= nil and not places.is_pack(path)
end

---@param wanted luahook.cli.Origin Its source is as the user gave it.
---@return luahook.cli.Pack
function M.fetch(wanted)
  expect_plain(wanted.source, wanted.ref)
  local path = hook.path.resolve(wanted.source)
  local is_url = wanted.source:find "^[^/]+:" and not places.is_folder(path)
  if not is_url and not places.is_folder(path) then
    terminal.fail("%s is neither a folder nor a git URL", wanted.source)
  end
  local source = is_url and without_credentials(wanted.source) or path
  if not utf8.len(source) then terminal.fail "luahook.json cannot hold a source that is not UTF-8" end
  local origin = { source = source, ref = wanted.ref, folder = subfolder(wanted.folder) }
  local tree
  if is_url or wanted.ref or is_bare_repository(path) then
    tree, origin.commit = require "luahook.cli.packs.git"(is_url and wanted.source or path, origin, M.skips)
  else
    tree = read_folder(origin)
  end
  return { origin = origin, tree = tree, manifest = terminal.must(manifests.of(tree)) }
end

---@param origin luahook.cli.Origin
---@return string
function M.describe(origin)
  local text = origin.source .. (origin.folder and ", folder " .. origin.folder or "")
  return text
    .. (origin.ref and ", ref " .. origin.ref or "")
    .. (origin.commit and ", commit " .. origin.commit:sub(1, 12) or "")
end

return M
