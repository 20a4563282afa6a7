-- Finds where secrets are kept: the project's secret files, those that the call reads, and the environment. The search
-- has fixed limits and passes over what it cannot read, because a redactor that fails withholds all output.
local by_products = require "luahook.by_products"
local files = require "luahook.native.files"
local hook = require "luahook"
local secret_files = require "luahook.secret_files"
local set = require("luahook.lists").set
local values = require "luahook.secrets.values"

-- For each folder that a search starts from.
local MOST_FOLDERS <const> = 1000
local MOST_ENTRIES <const> = 50000

local MOST_STARTS <const> = 5
local MOST_BYTES_OF_FILE <const> = 1 << 20
local MOST_BYTES <const> = 2 << 20

---These hold other people's code, or other checkouts.
local SKIPPED_FOLDERS <const> = set { ".git", ".hg", ".jj", ".terraform", "Pods", "venv", "vendor", "worktrees" }

---Most files are told from secret ones by this alone, which is far quicker than the full test.
local EXTENSIONS <const> = set { "", "env", "pem", "key", "p8", "json", "toml", "yaml", "yml", "tfvars", "conf", "txt" }

---@class luahook.secrets.Search
---@field paths string[] The secret files, the nearest first.
---@field seen table<string, true> Files and folders.

---Beside the files that the guard asks about, there are some that mix secrets with settings which the agent may read.
---@param path string
---@param name string In lower case.
---@return boolean
local function may_hold_secrets(path, name)
  if name == ".envrc" or name == ".npmrc" or name == ".flaskenv" then return true end
  if name:find "^%.?secrets?%.%a+$" or name:find "%.tfvars$" or name:find "^%.dev%.vars" then return true end
  local is_plain_text = name:find "%.txt$" or not name:find "%."
  if is_plain_text and path:find "/%.?secrets/[^/]*$" then return true end
  return secret_files.is_named_as_secret(path)
end

---@param search luahook.secrets.Search
---@param path string
local function add_file(search, path)
  if not search.seen[path] then table.insert(search.paths, path) end
  search.seen[path] = true
end

---@param search luahook.secrets.Search
---@param folder string
---@param name string
local function consider_file(search, folder, name)
  local lower = name:lower()
  if not (lower:find "^%." or EXTENSIONS[lower:match "^.*%.(.*)" or ""]) then return end
  local path = folder .. "/" .. name
  if may_hold_secrets(path, lower) then add_file(search, path) end
end

---Goes level by level, so that in a very large tree only the deepest folders are left out.
---@param search luahook.secrets.Search
---@param start string
local function search_below(search, start)
  local queue, entries_left = { start }, MOST_ENTRIES
  for position, folder in ipairs(queue) do
    if position > MOST_FOLDERS or entries_left <= 0 then break end
    local entries = not search.seen[folder] and files.list(folder, MOST_ENTRIES // 5) or {}
    search.seen[folder] = true
    for name, kind in pairs(entries) do
      entries_left = entries_left - 1
      if kind ~= "directory" then
        consider_file(search, folder, name)
      elseif not SKIPPED_FOLDERS[name] and not by_products.is_folder(name) then
        queue[#queue + 1] = folder .. "/" .. name
      end
    end
  end
end

---@return string[] paths
local function find_files()
  local search = { paths = {}, seen = {} }
  local starts = { hook.project, hook.path.inside(hook.project, hook.cwd) and hook.cwd or nil }
  -- A program in a worktree often reads the main checkout's files.
  local repository = files.repository(hook.project)
  if repository and repository.main ~= repository.root then table.insert(starts, repository.main) end
  -- A mistake in the user's description of a program must not withhold the output.
  local is_known, effects = pcall(hook.effects)
  for _, effect in ipairs(is_known and effects or {}) do
    local path = effect.kind == "read" and effect.how ~= "names" and effect.path
    if path and may_hold_secrets(path, path:match("[^/]*$"):lower()) then add_file(search, path) end
    if path and effect.recursive and #starts < MOST_STARTS then table.insert(starts, path) end
  end
  for _, start in ipairs(starts) do
    search_below(search, start)
  end
  return search.paths
end

---@return luahook.secrets.Found
return function()
  local found, bytes_left = values.none(), MOST_BYTES
  for _, path in ipairs(find_files()) do
    -- A huge file may take only half of what is left, so that the files after it still count.
    local most = math.min(MOST_BYTES_OF_FILE, bytes_left // 2)
    local content = files.read_part(path, 0, most) or ""
    if #content == most then
      hook.log(("secrets are looked for only in the first %d bytes of %s"):format(most, path))
    end
    bytes_left = bytes_left - #content
    values.add_from_file(found, path, content)
  end
  for name, value in pairs(require("luahook.native.programs").environment()) do
    values.add_from_variable(found, name, value)
  end
  return found
end
