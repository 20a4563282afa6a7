-- What the earlier commands of a call do to the state that a later one will meet. The guard sees the disk as it is
-- before the call, so it adds what they stash, commit, edit, copy or move.
local files = require "luahook.native.files"
local hook = require "luahook"
local places = require "luahook.guard.places"

---How git lists a file that it does not have as it is.
---@alias luahook.guard.FileState "staged"|"modified"|"untracked"|"ignored"

---For each state, the paths below which such files are in git, with the position of the effect that put them there.
---@alias luahook.guard.Saved table<luahook.guard.FileState, table<string, integer>>

---@class luahook.guard.Earlier
---@field position integer Of the last effect that has been taken into account.
---@field seen table<string, true> What has happened at all, as "change:commit git:history" or "write /a/b".
---@field saved luahook.guard.Saved
---@field staged { path: string, states: string }[] What the next commit will save.
---@field edited table<string, true> The files written to since git last saved everything, and the folders above them.
---@field copies table<string, { to: string, position: integer }> The first copy or move, by its source.
---@field moved_into table<string, string[]> The sources of moves, by their target and by each folder above it.
---@field checkouts table<string, true> The new folders that are made with all of their content, as by `git clone`.
---@field unstashed boolean? A stash has been applied, so the work tree has changes that cannot be seen yet.
---@field other_repository boolean? git has been pointed away from the repository that its folder is in.

local STASHED_STATES <const> = {
  ["git:work-tree"] = "staged modified",
  ["git:untracked-files"] = "untracked",
  ["git:ignored-files"] = "ignored",
}

local REPOSITORY_VARIABLES <const> = { GIT_DIR = true, GIT_WORK_TREE = true, GIT_INDEX_FILE = true }

---@return luahook.guard.Saved
local function nothing_saved() return { staged = {}, modified = {}, untracked = {}, ignored = {} } end

---@param earlier luahook.guard.Earlier
---@param path string
---@param states string With spaces between.
local function save(earlier, path, states)
  for state in states:gmatch "%S+" do
    earlier.saved[state][path] = earlier.saved[state][path] or earlier.position
  end
end

---@param earlier luahook.guard.Earlier
---@param effect luahook.Effect
local function note_git_change(earlier, effect)
  local folder = effect.command and not effect.remote and effect.command.folder
  local root = folder and hook.git.root(folder)
  if not root then return end
  if effect.stages then
    local states = effect.tracked_only and "staged modified" or "staged modified untracked"
    for _, path in ipairs(effect.stages[1] and effect.stages or { root }) do
      table.insert(earlier.staged, { path = places.locate(path), states = states })
    end
  elseif effect.how == "stash" then
    save(earlier, root, STASHED_STATES[effect.resource])
    earlier.edited, earlier.unstashed = {}, false
  elseif effect.how == "unstash" then
    earlier.saved, earlier.unstashed = nothing_saved(), true
  elseif effect.how == "commit" and effect.takes then
    save(earlier, root, effect.takes == "tracked" and "staged modified" or "staged")
    for _, staged in ipairs(earlier.staged) do
      save(earlier, staged.path, staged.states)
    end
    if effect.takes == "tracked" or earlier.staged[1] then earlier.edited = {} end
    earlier.staged = {}
  end
end

---@param earlier luahook.guard.Earlier
---@param effect luahook.Effect
local function note_write(earlier, effect)
  earlier.seen["write " .. effect.path] = true
  local is_checkout = effect.how == "create" and effect.recursive and not effect.partial
  if is_checkout and not files.entry(effect.path) then earlier.checkouts[effect.path] = true end
  local keeps_content = effect.how == "create" or effect.how == "permissions"
  if keeps_content or effect.how == "discard" or files.entry(effect.path) ~= "file" then return end
  places.upward(hook.path.real(effect.path), function(path) earlier.edited[path] = true end)
end

---@param earlier luahook.guard.Earlier
---@param effect luahook.Effect
local function note_transfer(earlier, effect)
  if effect.how == "link" or effect.partial or effect.to:find "\0" then return end
  local from, to = places.locate(effect.path), places.locate(effect.to)
  earlier.copies[from] = earlier.copies[from] or { to = to, position = earlier.position }
  if effect.how ~= "move" then return end
  places.upward(to, function(path)
    if hook.path.inside(path, from) then return true end
    earlier.moved_into[path] = earlier.moved_into[path] or {}
    table.insert(earlier.moved_into[path], from)
  end)
end

---The shell's own `test`, `[` and `[[`. The last is grammar, and has no words.
---@param command luahook.Command?
---@return boolean
local function is_condition(command)
  return command ~= nil and (command.program == "test" or command.program == "[" or not command.words[1])
end

---@param earlier luahook.guard.Earlier
---@param effect luahook.Effect
local function note(earlier, effect)
  local kind, resource = effect.kind, effect.resource
  if resource then
    earlier.seen[(effect.how and kind .. ":" .. effect.how or kind) .. " " .. resource] = true
    if kind == "change" and resource:find "^git:" then note_git_change(earlier, effect) end
  elseif kind == "unknown" and REPOSITORY_VARIABLES[effect.word] then
    earlier.other_repository = true
  elseif kind == "write" and effect.path then
    note_write(earlier, effect)
  elseif effect.how == "names" and effect.path and is_condition(effect.command) then
    earlier.seen["test " .. effect.path] = true
  elseif effect.path and effect.to then
    note_transfer(earlier, effect)
  end
end

---@return luahook.guard.Earlier
local function nothing_yet()
  return {
    position = 0,
    seen = {},
    saved = nothing_saved(),
    staged = {},
    edited = {},
    copies = {},
    moved_into = {},
    checkouts = {},
  }
end

---What has happened before the current effect. The table is the same each time, and moves on with the call.
---@param call luahook.guard.Call
---@return luahook.guard.Earlier
return function(call)
  local earlier = call:part(nothing_yet)
  while earlier.position < call.position - 1 do
    earlier.position = earlier.position + 1
    note(earlier, call.effects[earlier.position])
  end
  return earlier
end
