-- Reads a repository's own configuration, which can make `git status` start any program. Only settings that are known to
-- start none are accepted, and so is only the plain syntax that git itself writes.
local files = require "luahook.native.files"
local without_bom = require "luahook.without_bom"

local M = {}

local LARGEST_FILE <const> = 1 << 20

---By section, the keys that name no program and no further file. `true` stands for all.
local HARMLESS <const> = {
  core = " repositoryformatversion filemode bare logallrefupdates ignorecase precomposeunicode symlinks autocrlf eol "
    .. "safecrlf sparsecheckout sparsecheckoutcone untrackedcache quotepath longpaths abbrev commentchar whitespace "
    .. "hookspath worktree sharedrepository ",
  remote = " url pushurl fetch push tagopt prune mirror gh-resolved ",
  submodule = " url active branch ",
  extensions = " worktreeconfig objectformat refstorage relativeworktrees ",
  commit = " gpgsign verbose ",
  tag = " gpgsign sort ",
  diff = " algorithm renames colormoved ",
  merge = " ff conflictstyle ",
  lfs = " repositoryformatversion access locksverify ",
  gc = " auto ",
  maintenance = " auto strategy ",
  advice = true,
  branch = true,
  color = true,
  fetch = true,
  index = true,
  init = true,
  pull = true,
  push = true,
  rebase = true,
  rerere = true,
  user = true,
}

---@param section string
---@param key string
---@param value string
---@return boolean
local function is_harmless(section, key, value)
  if section == "core" and key == "fsmonitor" then return value == "true" or value == "false" end
  local keys = HARMLESS[section]
  if type(keys) ~= "string" then return keys == true end
  return keys:find(" " .. key .. " ", 1, true) ~= nil
end

---Adds the file's `core` settings to `core`. A missing file has none.
---@param path string
---@param core table<string, string>
---@return string? problem
function M.read(path, core)
  local text = files.read(path, LARGEST_FILE)
  if not text then return files.entry(path) and "has a configuration that cannot be read" or nil end
  local section = ""
  for line in without_bom(text):gmatch "[^\n]+" do
    local key, value = line:match "^%s*(%a[%w-]*)%s*=%s*([^\\]*)$"
    local header = not key and (line:match "^%s*%[(%w+)%]%s*$" or line:match '^%s*%[(%w+) "[^"\\]*"%]%s*$')
    if header then
      section = header:lower()
    elseif key then
      key, value = key:lower(), value:match "^.*%S" or ""
      if not is_harmless(section, key, value) then return ("sets `%s.%s`"):format(section, key) end
      if section == "core" then core[key] = value end
    elseif line:find "^%s*[^%s#;]" then
      return "has a line in its configuration that luahook does not understand"
    end
  end
end

---@param path string
---@return boolean
function M.holds_credentials(path)
  local text = (files.read(path, LARGEST_FILE) or ""):lower()
  for _, pattern in ipairs { "https?://[^/%s]*@", "extraheader", "token%s*=", "pass%l*%s*=" } do
    if text:find(pattern) then return true end
  end
  return false
end

return M
