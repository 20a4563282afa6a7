-- Finds out whether deleting, discarding or replacing a path loses anything. The questions of one call are collected,
-- and then answered with one `git status` for each repository. Where a name or a note settles one, git is not asked.
local by_products = require "luahook.by_products"
local created = require "luahook.guard.created"
local earlier_in = require "luahook.guard.earlier"
local files = require "luahook.native.files"
local hook = require "luahook"
local places = require "luahook.guard.places"

local inside = hook.path.inside

local ALL_STATES <const> = "staged modified untracked ignored"
local LARGEST_LISTING <const> = 1 << 20

---@class luahook.guard.Loss
---@field path string With its links resolved.
---@field takes string? The states of the files that go, with spaces between. Default: all of them.
---@field names string[]? Only what matches one of these globs goes, or lies in a folder that does.
---@field pattern string? Likewise, for a whole path in which "\0" stands for anything.
---@field mirrored_from string? What this folder has too stays.
---@field keeps_conflicts boolean? Files with a conflict are not counted.
---@field keeps_folders boolean? Untracked folders stay.
---@field enters_submodules boolean? Their changes go too, as they do by default.
---@field if_no_file_is_lost fun(status: luahook.guard.Status)?

---@class luahook.guard.Question
---@field loss luahook.guard.Loss
---@field finding luahook.guard.Finding
---@field position integer Of the effect.
---@field saved luahook.guard.Saved
---@field copies table<string, { to: string, position: integer }>
---@field repository luahook.Repository?
---@field root string The top of the repository. With none, the project or else the path itself.

---Whether `build/a.js` is a by-product depends on what git says of `build`.
---@param question luahook.guard.Question
---@return string
local function path_to_ask_about(question)
  local folder = question.root
  for name in inside(folder, question.loss.path):gmatch "([^/]+)/" do
    folder = folder .. "/" .. name
    if by_products.is_folder(name, "untracked") then return folder end
  end
  return question.loss.path
end

---@param questions luahook.guard.Question[] With the same root.
---@return luahook.guard.Status?
local function status_for(questions)
  local git = require "luahook.guard.repository"
  if not questions[1].repository then return git.all_untracked(questions[1].root) end
  local paths, states = {}, {}
  for index, question in ipairs(questions) do
    paths[index], states[index] = path_to_ask_about(question), question.loss.takes
  end
  return git.status(questions[1].repository, paths, table.concat(states, " "))
end

---A repository that is deleted as a whole takes its history with it.
---@param question luahook.guard.Question
---@return string?
local function lost_history(question)
  local loss, repository = question.loss, question.repository
  local takes_all = loss.takes == ALL_STATES and not loss.names and not loss.pattern
  if not (repository and takes_all and inside(loss.path, repository.common)) then return nil end
  return not require("luahook.guard.repository").is_all_pushed(repository) and "commits that are on no remote" or nil
end

---@param call luahook.guard.Call
---@param questions luahook.guard.Question[]
local function answer(call, questions)
  local by_root, statuses = {}, {}
  for _, question in ipairs(questions) do
    by_root[question.root] = by_root[question.root] or {}
    table.insert(by_root[question.root], question)
  end
  for root, group in pairs(by_root) do
    statuses[root] = status_for(group)
  end
  for _, question in ipairs(questions) do
    local status = statuses[question.root]
    local lost = not status and "git could not say what would be lost"
      or require "luahook.guard.counting"(call, question, status)
      or lost_history(question)
    if lost then
      call:add(question.finding, lost)
    elseif question.loss.if_no_file_is_lost then
      question.loss.if_no_file_is_lost(status)
    end
  end
end

---@param loss luahook.guard.Loss
---@param kind string
---@return boolean
local function takes_only_by_products(loss, kind)
  if by_products.holds(inside(places.project, loss.path) or loss.path) then return true end
  if not loss.names then return kind == "file" and by_products.is_file(loss.path:match "[^/]*$") end
  for _, name in ipairs(loss.names) do
    if not by_products.is_file(name) and not by_products.is_folder(name) then return false end
  end
  return true
end

---@return luahook.guard.Question[]
local function no_questions() return {} end

---@param call luahook.guard.Call
---@param loss luahook.guard.Loss
---@param finding luahook.guard.Finding
---@param has_moved boolean? It is lost where it has been moved to, so that move has not saved it.
local function ask_later(call, loss, finding, has_moved)
  local kind = files.entry(loss.path)
  if not kind or kind == "link" then return end
  loss.takes = loss.takes or ALL_STATES
  if loss.takes == ALL_STATES and (takes_only_by_products(loss, kind) or created.covers_all(call, loss.path)) then
    return
  end
  local earlier, repository = earlier_in(call), files.repository(loss.path)
  local root = repository and repository.root or inside(places.project, loss.path) and places.project or loss.path
  table.insert(call:part(no_questions, answer), {
    loss = loss,
    finding = finding,
    position = call.position,
    saved = earlier.saved,
    copies = has_moved and {} or earlier.copies,
    repository = repository,
    root = root,
  })
end

---git's status leaves a submodule's changes out, so each is a question of its own.
---@param path string
---@return string[] folders
local function submodules_below(path)
  local repository = files.entry(path) == "directory" and files.repository(path)
  if not repository then return {} end
  local listing = files.read(repository.root .. "/.gitmodules", LARGEST_LISTING) or ""
  local folders = {}
  for name in listing:gmatch '%f[%a]path%s*=%s*"?([^\r\n"]+)' do
    local folder = hook.path.resolve("./" .. name, repository.root)
    if folder ~= path and inside(path, folder) and files.entry(folder .. "/.git") then table.insert(folders, folder) end
  end
  return folders
end

---Objects to the current effect under `rule`, once it turns out that something would be lost.
---@param call luahook.guard.Call
---@param rule string
---@param loss luahook.guard.Loss
return function(call, rule, loss)
  local finding = call:finding(rule, loss.pattern or loss.path, loss.path)
  if not finding then return end
  local takes = loss.takes
  ask_later(call, loss, finding)
  for _, folder in ipairs((not takes or loss.enters_submodules) and submodules_below(loss.path) or {}) do
    ask_later(call, { path = folder, takes = takes, names = loss.names }, finding)
  end
  local is_deletion = not takes and call.effects[call.position].kind == "delete"
  for _, source in ipairs(is_deletion and earlier_in(call).moved_into[loss.path] or {}) do
    if not places.is_temporary(source) then ask_later(call, { path = source }, finding, true) end
  end
end
