-- Turns a call's effects into the paths to save. A target is optional where the effect is not known to lose anything
-- there: undo then tries briefly, and never asks.

local files = require "luahook.native.files"
local hook = require "luahook"

---@class luahook.undo.targets
local M = {}

---With these, the old content stays where it is or lives on elsewhere.
local KEEPS_CONTENT <const> = { append = true, permissions = true, move = true, empty = true }

---@param path string
---@return string path With the links above its last name resolved.
function M.locate(path)
  local parent, name = path:match "^(.*)/([^/]+)$"
  return parent and hook.path.real(parent .. "/"):gsub("/?$", "/", 1) .. name or hook.path.real(path)
end

---@param path string Real.
---@return boolean
local function is_scratch(path)
  local inside, real = hook.path.inside, hook.path.real
  local project, home = real(hook.project), hook.home and real(hook.home)
  if inside(project, path) or inside(path, project) or home and (inside(home, path) or inside(path, home)) then
    return false
  end
  local named = os.getenv "TMPDIR"
  return inside(real "/tmp", path) ~= nil
    or named ~= nil and named:find "^/." ~= nil and inside(real(named), path) ~= nil
end

---The folders from the project down to `path` that have the name of a by-product.
---@param path string
---@return string[]
local function doubtful_folders(path)
  local by_products, found = require "luahook.by_products", {}
  local folder = hook.path.real(hook.project)
  local below = hook.path.inside(folder, path)
  if not below then
    folder, below = path:match "^(.*)/(.*)"
  end
  for name in below:gmatch "[^/]+" do
    folder = folder .. "/" .. name
    if by_products.is_folder(name, "ignored") then found[#found + 1] = folder end
  end
  return found
end

---@param path string A folder.
---@return "work"|"optional"|"by-product"
local function worth_of_folder(path)
  local collect, folders = require "luahook.undo.collect", doubtful_folders(path)
  for _, folder in ipairs(folders) do
    if collect.worth_of(folder) == "by-product" then return "by-product" end -- whatever git says
  end
  local states, worth = collect.folder_states(folders), "work"
  for _, folder in ipairs(folders) do
    local own = collect.worth_of(folder, states[folder])
    if own == "by-product" then return own end
    if own == "optional" then worth = own end
  end
  return worth
end

---@param effect luahook.Effect
---@return string? names Globs, each ended by a NUL, of which one matches a name in each path that the effect takes.
local function names_of(effect)
  local last = effect.pattern and effect.pattern:match("^.*/(.*)"):gsub("^.*\0", "*")
  local names = effect.names or { last }
  for _, name in ipairs(names) do
    if name == "" or name:find "[][{}()\\\0]" then return nil end
  end
  return names[1] and table.concat(names, "\0") .. "\0"
end

---What git itself would throw away below a folder. All else there is untouched, or in a commit.
---@param effect luahook.Effect|{ ignored: string?, folders: boolean? }
---@param path string
---@return string[]? paths Nil for any other effect, and where git cannot say.
local function lost_to_git(effect, path)
  local repository = effect.partial and files.repository(path)
  if not repository then return nil end
  local git, lists = require "luahook.undo.git", require "luahook.lists"
  if effect.how == "untracked" then
    local untracked = git.untracked(repository.root, path, effect.ignored ~= nil)
    if not untracked or effect.folders then return untracked end
    return lists.filter(untracked, function(each) return files.entry(each) ~= "directory" end)
  end
  if effect.how ~= "discard" and effect.how ~= "committed" then return nil end
  local changed = git.changed(repository.root, { path })
  return changed and lists.extend(changed, git.unwatched(repository.root, path))
end

---Who deletes or replaces what. The value is the one command that does, or true for several.
---@class (private) luahook.undo.Endings
---@field at table<string, luahook.Command|true> By path.
---@field below table<string, luahook.Command|true> By each folder above such a path.

---@type table<luahook.Effect[], luahook.undo.Endings>
local known_endings = setmetatable({}, { __mode = "k" })

---@param by_path table<string, luahook.Command|true>
---@param path string
---@param command luahook.Command?
local function note_ending(by_path, path, command)
  local is_only_one = by_path[path] == nil or by_path[path] == command
  by_path[path] = is_only_one and command or true
end

---@param effects luahook.Effect[]
---@return luahook.undo.Endings
local function find_endings(effects)
  local endings = { at = {}, below = {} }
  for _, effect in ipairs(effects) do
    if effect.path and (effect.kind == "delete" or effect.how == "replace") then
      note_ending(endings.at, effect.path, effect.command)
      local folder = hook.path.parent(effect.path)
      while folder do
        note_ending(endings.below, folder, effect.command)
        folder = hook.path.parent(folder)
      end
    end
  end
  return endings
end

---A moved file is lost after all if another command of the call deletes or replaces its new place.
---@param move luahook.Effect
---@param effects luahook.Effect[]
---@return boolean
local function is_lost_after_move(move, effects)
  known_endings[effects] = known_endings[effects] or find_endings(effects)
  local endings, path = known_endings[effects], move.to
  local function is_other(command) return command ~= nil and command ~= move.command end
  if is_other(endings.below[path]) then return true end
  while path and not is_other(endings.at[path]) do
    path = hook.path.parent(path)
  end
  return path ~= nil
end

---@param effect luahook.Effect
---@param effects luahook.Effect[]
---@return boolean
local function loses_content(effect, effects)
  if effect.how == "move" and effect.to and is_lost_after_move(effect, effects) then return true end
  if KEEPS_CONTENT[effect.how] then return false end
  -- A formatter or an unpacker may write anywhere below a folder, and mostly leaves it alone.
  return effect.kind == "delete" or not effect.partial or files.entry(effect.path) ~= "directory"
end

---Undo changes nothing that git has, so inside `.git` only a deletion is worth saving.
---@param effect luahook.Effect
---@param path string
---@return boolean
local function is_gits_business(effect, path)
  if not (path .. "/"):find("/.git/", 1, true) then return false end
  return effect.kind ~= "delete" or path:find "%.lock$" ~= nil
end

---@param targets luahook.undo.Target[]
---@param target luahook.undo.Target
local function add(targets, target)
  local kind = files.entry(target.path)
  if not kind or kind == "other" then return end
  target.recursive = target.recursive and kind == "directory"
  local worth = target.recursive and worth_of_folder(target.path) or "work"
  if worth == "by-product" then return end
  target.optional = target.optional or worth == "optional" or is_scratch(target.path)
  targets[#targets + 1] = target
end

---What a copy of a folder would replace there, or a mirror remove.
---@param effect luahook.Effect|{ from: string? }
---@param effects luahook.Effect[]
---@param path string
---@return string[]? paths Nil for any other effect.
local function lost_to_copy(effect, effects, path)
  local is_mirror = effect.how == "mirror"
  local source = is_mirror and effect.from or nil
  local copied = effect.how == "replace" and require("luahook.transfers").source_of(effects, effect)
  if copied then source = copied.path end
  return source and (require "luahook.undo.copies"(source, path, is_mirror) or { path })
end

---`git worktree remove` also deletes the folder in which git keeps that worktree's HEAD and index.
---@param effect luahook.Effect
---@param path string
---@return string? folder
local function state_of_worktree(effect, path)
  local is_by_git = effect.kind == "delete" and (effect.how == "committed" or effect.how == "discard")
  if not is_by_git or effect.partial or files.entry(path .. "/.git") ~= "file" then return nil end
  return (files.repository(path) or {}).git
end

---@param targets luahook.undo.Target[]
---@param effect luahook.Effect
---@param effects luahook.Effect[]
local function add_effect(targets, effect, effects)
  local path = M.locate(effect.path)
  if is_gits_business(effect, path) then return end
  local state = state_of_worktree(effect, path)
  if state then add(targets, { path = state, recursive = true, optional = true }) end
  local kind, is_delete = files.entry(path), effect.kind == "delete"
  local by_git = kind == "directory" and lost_to_git(effect, path)
  local by_copy = kind == "directory" and lost_to_copy(effect, effects, path)
  for _, lost in ipairs(by_git or by_copy or {}) do
    add(targets, { path = lost, recursive = true, is_deleted = is_delete })
  end
  if by_git then return end
  -- The source of a copy may yet change, so the rest of the folder gets a quick try.
  local is_loss = not by_copy and loses_content(effect, effects)
  local paths = { path }
  -- A write goes through a link, unless the program replaces the link itself.
  local passes_link = not is_delete or effect.partial or effect.enters_links
  if kind == "link" and passes_link then paths[2] = hook.path.real(path) end
  for _, each in ipairs(paths) do
    local target = { path = each, recursive = effect.recursive or effect.partial, optional = not is_loss }
    target.is_deleted = is_delete and is_loss
    target.names = effect.partial and names_of(effect) or nil
    target.enters_links = effect.enters_links == "all"
    target.opens_links = effect.follows_links and not is_delete
    target.reached = (target.enters_links or target.opens_links) and {} or nil
    add(targets, target)
  end
end

---@param effects luahook.Effect[]
---@return luahook.undo.Target[]
function M.of(effects)
  local targets, seen = {}, {}
  for _, effect in ipairs(effects) do
    local changes = effect.kind == "delete" or effect.kind == "write" and effect.how ~= "create"
    if changes and effect.path then
      local same = ("%s %s "):format(effect.kind, effect.how) .. effect.path
      local is_plain = not (effect.recursive or effect.partial)
      if not (is_plain and seen[same]) then add_effect(targets, effect, effects) end
      if is_plain then seen[same] = true end
    end
  end
  return targets
end

---Whether all that the effect loses is either saved or asked about.
---@param effect luahook.Effect With a path that exists.
---@return boolean
function M.is_promised(effect)
  if KEEPS_CONTENT[effect.how] then return true end
  local path = M.locate(effect.path)
  if effect.partial or effect.follows_links or is_gits_business(effect, path) or is_scratch(path) then return false end
  if files.entry(path) ~= "directory" then return true end
  -- What is sure to be a by-product is no loss. With the other names, it may turn out that undo leaves the folder out.
  for _, folder in ipairs(doubtful_folders(path)) do
    if not require("luahook.by_products").is_folder(folder:match "[^/]*$") then return false end
  end
  return true
end

return M
