-- Fills the store's draft: lists the targets, less by-products, and then finds content for each file. The content comes
-- from an earlier record if the file is unchanged, from git if git has its very bytes, and otherwise from a copy.

local files = require "luahook.native.files"
local hook = require "luahook"
local native = require "luahook.native.undo"
local records = require "luahook.undo.records"

---@class luahook.undo.Target
---@field path string Real, but for its last name.
---@field recursive boolean?
---@field optional boolean? Nothing is known to be lost if it cannot be saved.
---@field is_deleted boolean? It is thrown away, and any `.git` below it too.
---@field names string? Globs, each ended by a NUL, for the only names that are wanted.
---@field enters_links boolean? The folders that links below it lead to are meant too.
---@field opens_links boolean? So are the files that they lead to.
---@field reached table<string, true>? With either: where links have led so far, as they may form a loop.
---@field is_project boolean? It is the project at a prompt.

---@class luahook.undo.Limits
---@field deadline number
---@field most_items integer
---@field most_in_folder integer?

---@class luahook.undo.collect
local M = {}

---The system makes up what is in these, and reading it can have effects.
local SYSTEM_FOLDERS <const> = { ["/proc"] = true, ["/sys"] = true, ["/dev"] = true }

local STATES_SECONDS <const> = 1

---The project's repository, if it has one.
---@class luahook.undo.Repository
---@field root string
---@field git string
---@field common string
---@field main string

---A project that is the home folder must not take along, or put back, what running programs keep there.
---@param path string
---@param home string?
---@return boolean
local function belongs_to_programs(path, home)
  local name = home and hook.path.inside(home, path)
  return name ~= nil and (name:find "^%.[^/]*$" ~= nil or name == "Library")
end

---Another session may be working there.
---@param path string
---@return boolean
local function is_linked_worktree(path)
  local repository = files.repository(path)
  return repository ~= nil and repository.root == path and repository.git ~= repository.common
end

---@param target luahook.undo.Target
---@param put_off { path: string, target: luahook.undo.Target }[] Gets the folders that may be by-products.
---@return fun(path: string, holds_git: boolean): string?
local function decider(target, put_off)
  local by_products, store_folder = require "luahook.by_products", hook.path.real(native.folder() .. "/..")
  local home = target.is_project and hook.home and hook.path.real(hook.home) or nil
  return function(path, holds_git)
    if holds_git then return target.is_project and is_linked_worktree(path) and "excluded" or nil end
    if path == store_folder or SYSTEM_FOLDERS[path] or belongs_to_programs(path, home) then return "excluded" end
    local name = path:match "^.*/(.*)"
    if not by_products.is_folder(name, "ignored") or path:find("/.git/", 1, true) then return nil end
    if not by_products.is_folder(name) then put_off[#put_off + 1] = { path = path, target = target } end
    return "by_product"
  end
end

---@param folders string[]
---@param states table<string, string>
local function ask_repositories(folders, states)
  local by_root = {}
  for _, folder in ipairs(folders) do
    local repository = files.repository(folder)
    if repository and repository.root ~= folder then
      by_root[repository.root] = by_root[repository.root] or {}
      table.insert(by_root[repository.root], folder)
    end
  end
  for root, inside in pairs(by_root) do
    for folder, state in pairs(require("luahook.undo.git").folder_states(root, inside)) do
      states[folder] = state
    end
  end
end

---@param folders string[]
---@return table<string, string> states What its own repository makes of each folder, where that can be found out in time.
function M.folder_states(folders)
  local states = {}
  hook.timeout(STATES_SECONDS, ask_repositories, folders, states)
  return states
end

---What becomes of a folder with the name of a by-product. Before a call, an ignored `tmp` or `logs` is still worth a
---quick try, as people keep things there.
---@param path string
---@param state string? What git makes of it.
---@return "work"|"optional"|"by-product"
function M.worth_of(path, state)
  local by_products, name = require "luahook.by_products", path:match "^.*/(.*)"
  if state == "tracked" or not by_products.is_folder(name, state) then return "work" end
  return by_products.is_folder(name, "untracked") and "by-product" or "optional"
end

---@param put_off { path: string, target: luahook.undo.Target }[]
---@return luahook.undo.Target[] targets For those that are no by-products after all.
local function reconsider(put_off)
  local folders, targets = {}, {}
  for index, folder in ipairs(put_off) do
    folders[index] = folder.path
  end
  local states = M.folder_states(folders)
  for _, folder in ipairs(put_off) do
    local worth = M.worth_of(folder.path, states[folder.path])
    if worth == "work" or worth == "optional" and not folder.target.is_project then
      local own = { path = folder.path, optional = folder.target.optional or worth == "optional" }
      targets[#targets + 1] = setmetatable(own, { __index = folder.target })
    end
  end
  return targets
end

---@param target luahook.undo.Target
---@param link string Below the target.
---@param is_selected boolean Its name is among those that are wanted.
---@return luahook.undo.Target? behind What the call reaches through the link, unless the target has that already.
local function behind_link(target, link, is_selected)
  local path = hook.path.real(link)
  local kind = files.entry(path)
  if kind == "file" and is_selected and target.opens_links then return { path = path, optional = target.optional } end
  if kind ~= "directory" or not target.enters_links or hook.path.inside(target.path, path) then return nil end
  return setmetatable({ path = path }, { __index = target })
end

---@param target luahook.undo.Target
---@param links table<string, boolean> Whether each link below the target is selected.
---@param decide fun(path: string, holds_git: boolean): string?
---@return luahook.undo.Target[]
local function behind_links(target, links, decide)
  local found, reached = {}, assert(target.reached)
  for link, is_selected in pairs(links) do
    local behind = behind_link(target, link, is_selected)
    if behind and not reached[behind.path] then
      reached[behind.path] = true
      local is_passed_over = behind.recursive and decide(behind.path, false)
      if not is_passed_over then found[#found + 1] = behind end
    end
  end
  return found
end

---@param store luahook.undo.Store
---@param targets luahook.undo.Target[]
---@param limits luahook.undo.Limits
function M.list(store, targets, limits)
  local room = limits.most_items
  while targets[1] do
    local put_off, linked = {}, {}
    for _, target in ipairs(targets) do
      local decide = target.recursive and decider(target, put_off) or nil
      local links = target.reached and {} or nil
      local count = store:add(target.path, {
        recursive = target.recursive,
        optional = target.optional,
        enters_git = target.is_deleted,
        names = target.names,
        decide = decide,
        links = links,
        deadline = limits.deadline,
        most_items = room,
        most_in_folder = limits.most_in_folder,
      })
      room = math.max(0, room - count)
      for _, behind in ipairs(links and decide and behind_links(target, links, decide) or {}) do
        linked[#linked + 1] = behind
      end
    end
    targets = reconsider(put_off)
    table.move(linked, 1, #linked, #targets + 1, targets)
  end
end

---This folder is made with the repository, and changes when git collects its garbage.
---@param repository luahook.undo.Repository
---@return string
local function epoch_of(repository) return tostring(native.look(repository.common .. "/objects/info").changed) end

---@param store luahook.undo.Store
---@param note luahook.undo.Note
---@param deadline number
local function reuse_earlier(store, note, deadline)
  local function reuse(record)
    local is_same_git = record.repository == note.repository and record.git_epoch == note.git_epoch
    store:reuse(record.name, note.repository ~= nil and is_same_git, deadline)
  end
  local oldest = store:oldest_pending()
  local checkpoint = oldest and records.read(store, records.checkpoint_name(note.project))
  if checkpoint and checkpoint.time >= oldest then
    reuse(checkpoint)
    oldest = store:oldest_pending()
  end
  for record in records.recent(store) do
    if not oldest or record.time < oldest then break end
    reuse(record)
    oldest = store:oldest_pending()
  end
end

---A file that has changed since git wrote its index is not worth starting git for.
---@param store luahook.undo.Store
---@param repository luahook.undo.Repository
---@param seconds number
local function leave_to_git(store, repository, seconds)
  local indexed_at, oldest = native.look(repository.git .. "/index").changed, store:oldest_pending()
  if not oldest or oldest > indexed_at then return end
  local git = require "luahook.undo.git"
  local sizes, prefix = store:pending(git.LARGEST_BLOB, indexed_at), repository.root:gsub("/?$", "/", 1)
  for path in pairs(sizes) do
    if path:sub(1, #prefix) ~= prefix then sizes[path] = nil end
  end
  if not next(sizes) then return end
  local in_time, blobs = hook.timeout(seconds, git.exact_blobs, repository.root, sizes)
  for path, blob in pairs(in_time and blobs or {}) do
    store:leave_to_git(path, blob)
  end
end

---Finds the content that needs no copy, and adds to the note what it takes to get it back.
---@param store luahook.undo.Store
---@param note luahook.undo.Note
---@param repository luahook.undo.Repository? Nil where git cannot be relied on.
---@param seconds number For checking earlier copies, and again for git.
function M.find_content(store, note, repository, seconds)
  if repository then
    note.repository, note.git_epoch = repository.main, epoch_of(repository)
  end
  reuse_earlier(store, note, hook.now() + seconds)
  if repository then leave_to_git(store, repository, seconds) end
end

---Copies what has no content yet. `try` and `replay` throw their store away, so they only find out what would fit.
---@param store luahook.undo.Store
---@param limits luahook.undo.CopyLimits
function M.copy(store, limits)
  local thrown_away = os.getenv "LUAHOOK_THROWAWAY_STATE"
  limits.pretends = thrown_away ~= nil and thrown_away .. "/luahook/undo" == native.folder()
  store:copy(limits)
end

return M
