-- Finds out whether deleting, discarding or replacing a path loses anything. A file is lost unless git has it, a build
-- made it, this session created it, or an earlier command of the call has saved it. The questions of one call are
-- answered together, with one `git status` for each repository.
local by_products = require "luahook.by_products"
local created = require "luahook.guard.created"
local earlier = require "luahook.guard.earlier"
local files = require "luahook.native.files"
local hook = require "luahook"
local places = require "luahook.guard.places"

local inside = hook.path.inside

---How many names the guard looks at for one call. Past that, it takes the rest for somebody's work.
local MOST_NAMES <const> = 10000

local LARGEST_LISTING <const> = 1 << 20

---@class luahook.guard.Loss
---@field path string With its links resolved.
---@field takes "all"|string The states of the files that go, with spaces between.
---@field names string[]? Only what matches one of these globs goes, or lies in a folder that does.
---@field pattern string? Likewise, for a whole path in which "\0" stands for anything.
---@field mirrored_from string? What this folder has too stays.
---@field keeps_conflicts boolean? Files with a conflict are not counted.
---@field keeps_folders boolean? Untracked folders stay.
---@field enters_submodules boolean? It takes their changes too, as it does with "all".
---@field on_status fun(status: luahook.guard.Status?)? Gets git's answer.

---@class (private) luahook.guard.Question: luahook.guard.Loss
---@field finding luahook.guard.Finding
---@field earlier luahook.guard.Earlier
---@field call luahook.guard.Call
---@field repository luahook.Repository?
---@field root string The top of its repository, or else its own path.
---@field budget { names: integer }
---@field changed integer Tracked files with changes that would be lost.
---@field unsaved table<string, true> The other files that would be lost.

---@param states string
---@param state string
---@return boolean
local function includes(states, state) return states == "all" or states:find(state, 1, true) ~= nil end

---@param question luahook.guard.Question
---@param path string
---@return boolean
local function is_picked(question, path)
  local below = inside(question.path, path) or ""
  if question.mirrored_from and files.entry(question.mirrored_from .. "/" .. below) then return false end
  local globs = question.names
  if question.pattern then
    local rest = question.pattern:gsub("\0", "*"):gsub("%*+", "*")
    globs = { (inside(question.path, rest) or "*"):match "[^/]*$" }
  end
  for name in (path:match "[^/]*$" .. "/" .. below):gmatch "[^/]+" do
    for _, glob in ipairs(globs or { "*" }) do
      if hook.path.match(glob, name) then return true end
    end
  end
  return false
end

---Whether an earlier command has put the file into git, or copied or moved it to where it stays.
---@param question luahook.guard.Question
---@param path string
---@param state luahook.guard.FileState
---@return boolean
local function is_saved(question, path, state)
  for saving in earlier.each(question.earlier.saved) do
    if includes(saving.states, state) and inside(saving.path, path) then return true end
  end
  for transfer in earlier.each(question.earlier.transfers) do
    if inside(transfer.from, path) and not inside(question.path, transfer.to) then return true end
  end
  return false
end

---Counts the work at or below a path of which git has nothing.
---@param question luahook.guard.Question
---@param path string
---@param state luahook.guard.FileState
---@param kind string? What the listing said it is.
local function count_unsaved(question, path, state, kind)
  local name = path:match "[^/]*$"
  question.budget.names = question.budget.names - 1
  if kind == "directory" then
    if by_products.is_folder(name, state) or created.covers_all(question.call, path) then return end
    for child, child_kind in pairs(files.list(path) or {}) do
      if question.budget.names < 0 then return end
      count_unsaved(question, path .. "/" .. child, state, child_kind)
    end
  elseif kind == "file" and not by_products.is_file(name) and is_picked(question, path) then
    if is_saved(question, path, state) or created.covers(question.call, path) then return end
    if not by_products.is_empty_or_compiled(path) then question.unsaved[path] = true end
  end
end

---@param question luahook.guard.Question
---@param entry { path: string, state: luahook.guard.FileState, in_conflict: boolean? }
local function count_entry(question, entry)
  local path, state = entry.path, entry.state
  if not includes(question.takes, state) or question.keeps_conflicts and entry.in_conflict then return end
  -- On a disk that ignores case, git may spell the name otherwise than the command did.
  local is_below = inside(question.path:lower(), path:lower())
  if state == "staged" or state == "modified" then
    if is_below and is_picked(question, path) and not is_saved(question, path, state) then
      question.changed = question.changed + 1
    end
  elseif is_below then
    local kind = files.entry(path)
    local stays = question.keeps_folders and kind == "directory"
    local is_in_by_products = by_products.holds(inside(question.root, path) or "")
    if not stays and not is_in_by_products then count_unsaved(question, path, state, kind) end
  elseif inside(path, question.path) then
    local top = path == places.project and "" or path:match "[^/]*$"
    if by_products.holds(top .. "/" .. inside(path, question.path):gsub("[^/]*$", ""), state) then return end
    count_unsaved(question, question.path, state, files.entry(question.path))
  end
end

---A repository that is deleted as a whole takes its history with it.
---@param question luahook.guard.Question
---@return boolean
local function loses_commits(question)
  local repository = question.repository
  local takes_all = question.takes == "all" and not question.names and not question.pattern
  if not (repository and takes_all and inside(question.path, repository.common)) then return false end
  return not require("luahook.guard.repository").is_all_pushed(repository)
end

---@param count integer
---@param one string
---@param many string
---@return string?
local function counted(count, one, many)
  if count == 0 then return nil end
  return count == 1 and "1 " .. one or count .. " " .. many
end

---@param question luahook.guard.Question
---@param status luahook.guard.Status?
---@return string? loss
local function describe_loss(question, status)
  if not status then return "git could not say what would be lost" end
  for _, entry in ipairs(status) do
    count_entry(question, entry)
  end
  local parts = {}
  parts[#parts + 1] = counted(question.changed, "file with uncommitted changes", "files with uncommitted changes")
  parts[#parts + 1] = counted(
    #require("luahook.lists").keys(question.unsaved),
    "file that git does not have",
    "files that git does not have"
  )
  if question.budget.names < 0 then parts[#parts + 1] = "more files than could be looked at" end
  if not parts[1] and loses_commits(question) then return "commits that are on no remote" end
  return parts[1] and table.concat(parts, " and ")
end

---Whether `build/a.js` is a by-product depends on what git says of `build`.
---@param path string
---@param root string
---@return string
local function path_to_ask_about(path, root)
  local folder = root
  for name in inside(root, path):gmatch "([^/]+)/" do
    folder = folder .. "/" .. name
    if by_products.is_folder(name, "untracked") then return folder end
  end
  return path
end

---@param questions luahook.guard.Question[]
---@param repository luahook.Repository
---@return luahook.guard.Status?
local function status_for(questions, repository)
  local paths, scope = {}, "tracked"
  for index, question in ipairs(questions) do
    paths[index] = path_to_ask_about(question.path, repository.root)
    if includes(question.takes, "untracked") and scope == "tracked" then scope = "untracked" end
    if includes(question.takes, "ignored") then scope = "ignored" end
  end
  return require("luahook.guard.repository").status(repository, paths, scope)
end

---@param call luahook.guard.Call
---@param questions luahook.guard.Question[]
local function answer(call, questions)
  local by_root, budget = {}, { names = MOST_NAMES }
  for _, question in ipairs(questions) do
    local repository = files.repository(question.path)
    local root = repository and inside(repository.root, question.path) and repository.root or question.path
    by_root[root] = by_root[root] or {}
    table.insert(by_root[root], question)
    question.repository, question.root = repository, root
  end
  local statuses = {}
  for _, question in ipairs(questions) do
    local root = question.root
    if statuses[root] == nil and question.repository then
      statuses[root] = status_for(by_root[root], question.repository) or false
    elseif statuses[root] == nil then
      statuses[root] = { { path = inside(places.project, root) and places.project or root, state = "untracked" } }
    end
    question.budget = budget
    local loss = describe_loss(question, statuses[root] or nil)
    if loss then
      call:add(question.finding, loss)
    elseif question.on_status then
      question.on_status(statuses[root])
    end
  end
end

---@return luahook.guard.Question[]
local function no_questions() return {} end

---@param call luahook.guard.Call
---@param loss luahook.guard.Loss
---@param finding luahook.guard.Finding
---@param before luahook.guard.Earlier
local function ask_later(call, loss, finding, before)
  local path = loss.path
  local kind = files.entry(path)
  if not kind or loss.takes == "all" and kind == "file" and by_products.is_file(path:match "[^/]*$") then return end
  local below_project = inside(places.project, path) or path
  if loss.takes == "all" and (by_products.holds(below_project) or created.covers_all(call, path)) then return end
  local question = { call = call, finding = finding, earlier = before, changed = 0, unsaved = {} }
  table.insert(call:part(no_questions, answer), setmetatable(question, { __index = loss }))
end

---git's status leaves a submodule's changes out, so each is a question of its own.
---@param path string
---@return string[] folders
local function submodules_below(path)
  local repository = files.entry(path) == "directory" and files.repository(path)
  local listing = repository and files.read(repository.root .. "/.gitmodules", LARGEST_LISTING) or ""
  local folders = {}
  for name in listing:gmatch '%f[%a]path%s*=%s*"?([^\r\n"]+)' do
    local folder = hook.path.resolve("./" .. name, repository.root)
    if folder ~= path and inside(path, folder) and files.entry(folder .. "/.git") then table.insert(folders, folder) end
  end
  return folders
end

---@class luahook.guard.losses
local losses = {}

---Objects to the current effect under `rule`, once it turns out that something would be lost.
---@param call luahook.guard.Call
---@param rule string
---@param loss luahook.guard.Loss
function losses.check(call, rule, loss)
  local finding = call:finding(rule, loss.pattern or loss.path, loss.path)
  if not finding then return end
  local before = earlier.of(call)
  ask_later(call, loss, finding, before)
  for _, folder in ipairs((loss.takes == "all" or loss.enters_submodules) and submodules_below(loss.path) or {}) do
    ask_later(call, { path = folder, takes = loss.takes, names = loss.names }, finding, { seen = {} })
  end
  for transfer in earlier.each(loss.takes == "all" and before.transfers or nil) do
    local comes_from_elsewhere = inside(loss.path, transfer.to) and not inside(loss.path, transfer.from)
    local is_being_moved = transfer.to == call.effects[call.position].path and rule == "overwrite"
    if transfer.moves and comes_from_elsewhere and not is_being_moved and not places.is_temporary(transfer.from) then
      ask_later(call, { path = transfer.from, takes = "all" }, finding, { seen = {}, saved = before.saved })
    end
  end
end

return losses
