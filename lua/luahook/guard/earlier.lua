-- What the earlier commands of a call do to the state that a later one will meet. The guard sees the disk as it is
-- before the call, so it adds what they stash, commit, edit, copy or move.
local hook = require "luahook"
local places = require "luahook.guard.places"

---How git lists a file that it does not have as it is.
---@alias luahook.guard.FileState "staged"|"modified"|"untracked"|"ignored"

---Files in one of these states, at or below the path, are in git by then.
---@class luahook.guard.Saving
---@field path string
---@field states string With spaces between.

---A list is never changed once a later effect may have seen it. Each item links to the one before.
---@class luahook.guard.List<T>: { item: T, before: luahook.guard.List<T>? }

---@class luahook.guard.Earlier
---@field saved luahook.guard.List<luahook.guard.Saving>?
---@field staged luahook.guard.List<luahook.guard.Saving>?
---@field edited luahook.guard.List<string>? The paths that were written to since git last saved everything.
---@field transfers luahook.guard.List<{ from: string, to: string, moves: boolean }>?
---@field unstashed boolean? A stash has been applied, so the work tree has changes that cannot be seen yet.
---@field seen table<string, true> What has happened at all, as "change:commit git:history" or "write /a/b".
---@field other_repository boolean? git has been pointed away from the repository that its folder is in.

local STASHED_STATES <const> = {
  ["git:work-tree"] = "staged modified",
  ["git:untracked-files"] = "untracked",
  ["git:ignored-files"] = "ignored",
}

local REPOSITORY_VARIABLES <const> = { GIT_DIR = true, GIT_WORK_TREE = true, GIT_INDEX_FILE = true }

---@class luahook.guard.earlier
local M = {}

---Iterates over a list, from the latest item.
---@generic T
---@param list luahook.guard.List<T>?
---@return fun(): T?
function M.each(list)
  return function()
    local item = list and list.item
    list = list and list.before
    return item
  end
end

---@param state luahook.guard.Earlier
---@param name string
---@param item any
local function add(state, name, item) state[name] = { item = item, before = state[name] } end

---@param state luahook.guard.Earlier
---@param effect luahook.Effect
local function note_git_change(state, effect)
  local folder = effect.command and not effect.remote and effect.command.folder
  local root = folder and hook.git.root(folder)
  if not root then return end
  root = hook.path.real(root)
  if effect.stages then
    local states = effect.tracked_only and "staged modified" or "staged modified untracked"
    for _, path in ipairs(effect.stages[1] and effect.stages or { root }) do
      add(state, "staged", { path = hook.path.real(path), states = states })
    end
  elseif effect.how == "stash" then
    add(state, "saved", { path = root, states = STASHED_STATES[effect.resource] })
    state.edited, state.unstashed = nil, nil
  elseif effect.how == "unstash" then
    state.saved, state.unstashed = nil, true
  elseif effect.how == "commit" and effect.takes then
    add(state, "saved", { path = root, states = effect.takes == "tracked" and "staged modified" or "staged" })
    if effect.takes == "tracked" or state.staged then state.edited = nil end
    for saving in M.each(state.staged) do
      add(state, "saved", saving)
    end
  end
end

---@param state luahook.guard.Earlier
---@param effect luahook.Effect
local function note(state, effect)
  local kind, how, path = effect.kind, effect.how, effect.path
  if effect.resource then state.seen[(how and kind .. ":" .. how or kind) .. " " .. effect.resource] = true end
  if kind == "write" and path then state.seen["write " .. path] = true end
  if kind == "change" and (effect.resource or ""):find "^git:" then
    note_git_change(state, effect)
  elseif kind == "unknown" and REPOSITORY_VARIABLES[effect.word] then
    state.other_repository = true
  elseif kind == "write" and path and not effect.partial and how ~= "discard" and how ~= "create" then
    add(state, "edited", hook.path.real(path))
  elseif path and effect.to and how ~= "link" and not effect.to:find "\0" and not effect.partial then
    add(state, "transfers", { from = places.locate(path), to = places.locate(effect.to), moves = how == "move" })
  end
end

---@return { position: integer, state: luahook.guard.Earlier }
local function no_progress() return { position = 0, state = { seen = {} } } end

---What has happened before the current effect. Only `seen` changes afterwards.
---@param call luahook.guard.Call
---@return luahook.guard.Earlier
function M.of(call)
  local progress, copy = call:part(no_progress), {}
  while progress.position < call.position - 1 do
    progress.position = progress.position + 1
    note(progress.state, call.effects[progress.position])
  end
  for name, value in pairs(progress.state) do
    copy[name] = value
  end
  return copy
end

return M
