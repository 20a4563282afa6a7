-- Judges a look at git's state or at the forge. Both start git in the command's folder, and git obeys the repository that
-- it finds there, so that repository must be the project's and must name no program.
local files = require "luahook.native.files"
local git_config = require "luahook.approve.git_config"
local hook = require "luahook"

local M = {}

local DEEPEST_SUBMODULE <const> = 4

---@param repository { root: string, git: string, common: string }
---@return string? problem
local function judge_settings(repository)
  local core = {}
  local problem = git_config.read(repository.common .. "/config", core)
    or git_config.read(repository.git .. "/config.worktree", core)
  if problem then return problem end
  if core.worktree and hook.path.real(hook.path.resolve(core.worktree, repository.git)) ~= repository.root then
    return "sets `core.worktree`"
  end
  if core.hookspath and core.hookspath:find '["#;%%]' then return "sets `core.hookspath`" end
  -- `git status` refreshes the index, and that is enough to start this hook.
  local hooks = core.hookspath and hook.path.resolve(core.hookspath, repository.root) or repository.common .. "/hooks"
  if files.entry(hooks .. "/post-index-change") then return "has a post-index-change hook" end
end

---git runs itself in each submodule, under that one's settings.
---@param repository { root: string, git: string, common: string }
---@param depth integer
---@return string? problem
local function judge_with_submodules(repository, depth)
  local problem = judge_settings(repository)
  local modules = not problem and files.read(repository.root .. "/.gitmodules", 1 << 20)
  if not modules then return problem end
  if depth > DEEPEST_SUBMODULE then return "has submodules that are nested too deeply" end
  for path in modules:gmatch "[Pp][Aa][Tt][Hh]%s*=%s*([^\r\n]*)" do
    if path:find '["\\#;]' or path:find "%s$" then return "has a submodule whose path luahook does not understand" end
    local inner = files.repository(repository.root .. "/" .. path)
    problem = inner and inner.root ~= repository.root and judge_with_submodules(inner, depth + 1) or nil
    if problem then return problem end
  end
end

---git takes any folder that looks like a bare repository for one, and such a folder can arrive with a clone.
---@param call luahook.approve.Call
---@param folder string
---@return boolean
local function is_below_bare_repository(call, folder)
  while not files.entry(folder .. "/HEAD") do
    if #folder <= #call.project then return false end
    folder = folder:match "^(.*)/"
  end
  return true
end

---@param call luahook.approve.Call
---@param folder string Inside the project, with its links resolved.
---@return string? problem
local function judge_folder(call, folder)
  if is_below_bare_repository(call, folder) then return "is looked at in what may be a bare repository" end
  local repository = files.repository(folder)
  if not repository then return nil end
  local problem = judge_with_submodules(repository, 1)
  if problem then return "belongs to a repository that " .. problem end
  if #repository.root <= #call.project then return nil end
  local own = files.repository(call.project)
  local is_kept_by_project = own and hook.path.inside(own.common, repository.common)
  if not is_kept_by_project and not hook.path.inside(call.project, repository.common) then
    return "belongs to a repository that is kept outside the project"
  end
  -- git passes over a `.git` that is damaged, and takes the next one up.
  return judge_folder(call, repository.root:match "^(.*)/")
end

---@param call luahook.approve.Call
---@param folder string?
---@return string? problem
local function judge_start(call, folder)
  if not folder then return "is looked at in a folder that is known only at run time" end
  if call.checked_folders[folder] == nil then
    local real = hook.path.real(folder)
    local is_inside = hook.path.inside(call.project, real)
    call.checked_folders[folder] = not is_inside and "is looked at outside the project"
      or judge_folder(call, real)
      or false
  end
  return call.checked_folders[folder] or nil
end

---@param command luahook.Command
---@param resource string
---@return string? problem
local function judge_forge(command, resource)
  for _, word in ipairs(command.words) do
    if word:find "%z" then return "is sent a word that is known only at run time" end
  end
  local path = "/" .. resource:match "^forge:([^?]*)"
  if path == "/settings" or path:find "/variables" or require("luahook.secret_files").is_named_as_secret(path) then
    return "may hold a secret"
  end
end

---@param folder string
---@return string? problem
local function judge_config_read(folder)
  local repository, home = files.repository(folder), hook.home or ""
  local own = repository and repository.common .. "/config" or nil
  for _, path in ipairs { home .. "/.gitconfig", home .. "/.config/git/config", own } do
    if git_config.holds_credentials(path) then return "holds credentials" end
  end
end

---`git grep` reads only what is tracked. The index spells out each such path, except in its version 4.
---@param call luahook.approve.Call
---@param folder string
---@return string? problem
local function judge_tracked_files(call, folder)
  local contents, repository = require "luahook.approve.contents", files.repository(folder)
  local index = repository and files.read(repository.git .. "/index", 64 << 20) or ""
  local spells_paths = index:find "^DIRC%z%z%z[\2\3]" and not index:find("link\0\0", 1, true)
  return contents.walk(call, repository and repository.root or folder, nil, function(path)
    if not contents.is_named_as_secret(path) then return nil end
    local below = repository and hook.path.inside(repository.root, path) or ""
    if not spells_paths or index:find(below .. "\0", 1, true) then return "holds secrets" end
  end)
end

---@param call luahook.approve.Call
---@param effect luahook.Effect Its resource is git's or the forge's.
---@return string? problem
function M.judge(call, effect)
  local command, resource = effect.command, effect.resource --[[@as string]]
  if not command then return "is not reached through a command" end
  local problem = judge_start(call, command.folder)
    or command.fallback_folder and judge_start(call, command.fallback_folder)
  if problem then return problem end
  local folder = command.folder --[[@as string]]
  if resource:find "^forge:" then return judge_forge(command, resource) end
  if resource == "git:config" then return judge_config_read(folder) end
  if resource == "git:tracked-files" then return judge_tracked_files(call, folder) end
  if resource == "git:changes" and command.operands[3] and not files.repository(folder) then
    return "is looked at outside a repository, where git compares whole folders"
  end
end

return M
