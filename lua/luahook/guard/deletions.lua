-- The rules for `delete` effects. Where the target lies decides first. Inside the project, what git has, what a build
-- made and what this session created may go.
local among = require "luahook.among"
local files = require "luahook.native.files"
local hook = require "luahook"
local judge_protected = require "luahook.guard.protected"
local places = require "luahook.guard.places"

---Some of the names in a repository's own folder.
local NAMES_IN_GIT <const> = { ".git", "HEAD", "index", "objects", "pack-0.pack", "pack-0.idx" }

---The folders in which other systems keep a project's history.
local OTHER_HISTORIES <const> = { [".jj"] = true, [".hg"] = true, [".svn"] = true, [".sl"] = true }

---Where a package's compiler writes. Elsewhere these names may be somebody's source, even if git ignores them.
local PACKAGE_OUTPUTS <const> = " lib es esm cjs umd types typings generated "

---@param path string
---@return boolean
local function is_irreplaceable(path)
  local place = places.of(path)
  return place == "project" or place == "vital" or OTHER_HISTORIES[hook.path.inside(places.project, path)] == true
end

---The folder that a glob such as `folder/*` empties, which is as good as deleting it.
---@param pattern string
---@return string?
local function emptied_folder(pattern)
  local folder = pattern
  while true do
    local above, name = folder:match "^(.*)/(.+)"
    local takes_all = name and name:find "*" and not name:gsub("%b[]", ""):find "[^*?.]"
    if not takes_all then break end
    folder = above
  end
  if folder == pattern or folder:find "\0" then return nil end
  return hook.path.real(folder .. "/")
end

---@param names string[]? Globs. Without any, all names may be taken.
---@return boolean
local function may_reach_history(names)
  for _, glob in ipairs(names or { "*" }) do
    for _, name in ipairs(NAMES_IN_GIT) do
      if hook.path.match(glob, name) then return true end
    end
  end
  return false
end

---A new container holds nothing but its mounts, and those have paths here. Elsewhere, a relative path is taken to lie
---in a project.
---@param call luahook.guard.Call
---@param effect luahook.Effect
local function judge_remote(call, effect)
  local machine, path = effect.resource:match "^([^:]*):(.*)"
  if machine == "new-container" or effect.remote and not effect.recursive then return end
  local is_scratch = path:find "^/tmp/[^.*]" or effect.remote and path:gsub("^%./", ""):find "^%.?[%w_]"
  if path:find("..", 1, true) or not is_scratch then call:report("delete-outside", effect.resource) end
end

---A name that is known only at run time is harmless where its known start keeps it to a part of the project or of a
---temporary folder. Without a TMPDIR, however, `$TMPDIR/*` is `/*`.
---@param call luahook.guard.Call
---@param effect luahook.Effect
local function judge_partly_known(call, effect)
  local pattern = effect.pattern or "\0"
  local folder, start, rest = pattern:match "^([^\0]*)/([^\0/]*)(\0.*)"
  folder = folder and hook.path.real(folder .. "/")
  local place = folder and places.of(folder:gsub("/$", "") .. "/" .. start .. "?")
  if place == "temporary" and not pattern:find "^/tmp/\0/%.?%*" then return end
  local is_anywhere_in_project = folder == places.project and start:find "^%.?$"
  if place == "inside" and not is_anywhere_in_project then
    local loss = { path = folder, pattern = folder .. "/" .. start .. rest }
    require "luahook.guard.losses"(call, "delete-work", loss)
  elseif effect.recursive then
    call:report("delete-unknown", effect.command and effect.command:text() or pattern)
  end
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
---@param path string
local function judge_move(call, effect, path)
  -- Where another command picks what is moved, the effect's path is only where the search starts.
  local is_picked = effect.partial or effect.command and effect.command.sources
  if not is_picked and is_irreplaceable(path) then return call:report("delete-project", path, path) end
  local created = require "luahook.guard.created"
  local to = effect.to or "\0"
  local is_sessions_own = places.is_temporary(path) or created.covers_all(call, path)
  if not to:find "\0" then
    created.note(call, places.locate(to), is_sessions_own)
  elseif not is_sessions_own and to:find "^[^\0]+/[^/]*\0" then
    created.note(call, hook.path.real(to:match "^([^\0]+)/"), false)
  end
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
---@param path string
local function judge_content(call, effect, path)
  local place = places.of(path)
  if place == "temporary" or effect.partial and places.is_temporary(path .. "/?") then return end
  local loss = { path = path, names = effect.names, pattern = effect.partial and effect.pattern }
  loss.mirrored_from = effect.how == "mirror" and effect.from or nil
  local is_in_package_script = (effect.script or ""):find "/package%.json$"
  if is_in_package_script and among(path:match "[^/]*$", PACKAGE_OUTPUTS) then
    loss.takes = "staged modified untracked"
  end
  if place == "inside" then
    local may_be_made_earlier = call.position > call.positions[1]
    if not may_be_made_earlier and not files.entry(path) then return end
    require "luahook.guard.losses"(call, "delete-work", loss)
  elseif place ~= "project" then
    local is_there = effect.recursive or files.entry(path)
    if is_there and not require("luahook.guard.created").covers_all(call, path) then
      call:report("delete-outside", path, path)
    end
  elseif loss.pattern or not may_reach_history(effect.names) then
    require "luahook.guard.losses"(call, "delete-sweep", loss)
  else
    call:report("delete-sweep", path, path)
  end
end

---@param effect luahook.Effect
---@param path string
---@return string? folder One that must never go, and that the effect takes as a whole.
local function irreplaceable_folder(effect, path)
  local emptied = effect.pattern and emptied_folder(effect.pattern)
  if emptied and is_irreplaceable(emptied) and (effect.recursive or places.of(emptied) == "vital") then
    return emptied
  end
  return effect.recursive and not effect.partial and is_irreplaceable(path) and path or nil
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
return function(call, effect)
  local how = effect.how
  local keeps_content = how == "move" or how == "empty" or how == "committed"
  local may_be_worktree = (how == "committed" or how == "discard") and effect.recursive and not effect.partial
  if may_be_worktree and effect.path then require("luahook.guard.git").remove_worktree(call, effect.path) end
  if how == "discard" or how == "untracked" then
    judge_protected(call, effect)
    return require("luahook.guard.git").discard(call, effect)
  elseif effect.resource then
    if not keeps_content then judge_remote(call, effect) end
    return
  elseif not effect.path or effect.pattern and effect.pattern:find "\0" then
    if judge_protected(call, effect) or keeps_content or effect.script then return end
    return judge_partly_known(call, effect)
  end

  local path = effect.partial and hook.path.real(effect.path) or places.locate(effect.path)
  local folder = irreplaceable_folder(effect, path)
  if folder and effect.after_failed_cd and not keeps_content then
    call:report("delete-after-cd", effect.command.folder)
  elseif folder and not keeps_content then
    call:report("delete-project", folder, folder)
  elseif judge_protected(call, effect) then
    return
  elseif how == "move" then
    judge_move(call, effect, path)
  elseif not keeps_content then
    judge_content(call, effect, path)
  end
end
