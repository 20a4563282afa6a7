-- What an agent would run for a session that starts in the current folder. Clients differ in which settings they read
-- from a subfolder or a worktree, and the user's directory runs beside the project's.

local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local settings = require "luahook.cli.settings"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.session
local M = {}

---Nobody starts a session among the scripts, and `--dir` may name a project that lies elsewhere.
---@param place luahook.cli.Place
---@return string folder Where the session is taken to start.
function M.start(place)
  local cwd, real = hook.path.real(hook.cwd), hook.path.real
  local is_within = hook.path.inside(real(place.worktree or place.project), cwd)
  if is_within and not hook.path.inside(real(place.directory), cwd) then return hook.cwd end
  return place.project
end

---@param file luahook.cli.SettingsFile One of the place's files.
---@param place luahook.cli.Place
---@return boolean is_read By a session that starts here.
function M.reads(file, place)
  local start, client = M.start(place), place.client.name
  if file.scope == "user" or file.scope == "plugin" or places.same(start, place.project) then return true end
  local repository = files.repository(start)
  if client == "gemini" or not repository then return false end
  if client == "claude" then return file.scope == "local" and places.same(repository.main, place.project) end
  return hook.path.inside(repository.root, hook.path.real(place.project)) ~= nil
end

---@param place luahook.cli.Place
---@return boolean
local function is_run(place)
  return lists.any(registration.files(place), function(file) return M.reads(file, place) end)
end

---Claude Code takes the main checkout's local settings along to every folder and worktree. As in the host, only a
---subfolder with scripts and a registration of its own is exempt.
---@param nearest luahook.cli.Place
---@return luahook.cli.Place
local function projects_place(nearest)
  local repository = nearest.client.name == "claude" and files.repository(hook.cwd)
  if not repository or places.is_pack(nearest.directory) then return nearest end
  local main = places.of_checkout(repository, nearest.client)
  if not registration.of(settings.files(main)[1], main)[1] then return nearest end
  local is_subproject = not places.same(nearest.project, repository.root)
    and hook.path.inside(repository.root, hook.path.real(nearest.project))
  if is_subproject and is_run(nearest) then return nearest end
  if places.same(nearest.directory, main.directory) then return nearest.worktree and nearest or main end
  if hook.path.inside(repository.root, hook.path.real(nearest.directory)) then main.passed_over = nearest.directory end
  return main
end

---@param options table<string, any>
---@return luahook.cli.Place[] places The one that `--dir` names; else the project's, and the user's if that runs too.
function M.places(options)
  local nearest = registration.place(options)
  if options.dir or places.is_pack(nearest.directory) then return { nearest } end
  local first = projects_place(nearest)
  if not hook.home then return { first } end
  local users = places.intended { user = true, client = options.client }
  users.project, users.worktree = first.project, first.worktree
  local runs_too = not places.same(users.directory, first.directory) and places.is_folder(users.directory)
  return { first, runs_too and is_run(users) and users or nil }
end

---Tells the user if the nearest scripts directory is one that sessions do not run, such as a worktree's own copy.
---@param options table<string, any>
---@return boolean is_passed_over
function M.mention_passed_over(options)
  local place = M.places(options)[1]
  if options.user or not place.passed_over then return false end
  terminal.say(
    "A session that starts here runs %s, so a change to %s takes effect only once it is there too.",
    terminal.short(place.directory),
    terminal.short(place.passed_over)
  )
  return true
end

---@param place luahook.cli.Place One whose registration is not read by a session that starts here.
---@return string problem
---@return string fix
function M.explain_unread(place)
  local start, client = M.start(place), place.client
  local problem = ("%s does not read this file for a session that starts in %s, so no hook fires there"):format(
    client.title,
    start
  )
  local repository, remedy = files.repository(start), "run `luahook init --user%s`"
  if repository and not hook.path.inside(repository.main, hook.path.real(place.project)) then
    remedy = "run `luahook init%s` in this repository"
  elseif repository and client.name == "claude" then
    remedy = "run `luahook init%s` at the top of the repository"
  end
  remedy = remedy:format(client.name == "claude" and "" or " --client " .. client.name)
  return problem, ("%s, or start the agent in %s"):format(remedy, place.project)
end

---Ends the command if the first of the places has no directory.
---@param options table<string, any>
---@return luahook.cli.Place[]
function M.existing_places(options)
  local found = M.places(options)
  places.expect_directory(found[1])
  return found
end

return M
