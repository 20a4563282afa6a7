-- Which scripts directory a command works on, in which project, and for which client.

local clients = require "luahook.cli.clients"
local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local terminal = require "luahook.cli.terminal"

local USUAL <const> = ".claude/luahook"

---@class luahook.cli.Place
---@field directory string Absolute. It need not exist.
---@field project string
---@field client luahook.cli.Client
---@field worktree string? The linked worktree of the project in which the command runs.
---@field passed_over string? A nearer scripts directory, which a session here does not run.

---@class luahook.cli.place
local M = {}

---Options for the commands that call this module.
---@type table<string, luahook.cli.Option>
M.options = {
  dir = {
    name = "dir",
    value = "DIR",
    help = "The scripts directory; default: the nearest .claude/luahook, else yours",
  },
  client = { name = "client", value = "NAME", help = "The agent", choices = lists.keys(clients) },
}

---@param path string
---@return boolean
function M.is_folder(path) return (files.stat(path) or {}).type == "directory" end

---@param a string
---@param b string
---@return boolean
function M.same(a, b) return a == b or hook.path.real(a) == hook.path.real(b) end

---@param folder string
---@return boolean
function M.is_home(folder) return hook.home ~= nil and M.same(folder, hook.home) end

---The nearest folder that holds `name`. The home folder's .claude is the user's, and makes no project.
---@param name string
---@param top string? The last folder to look in.
---@return string?
local function holding(name, top)
  local folder = hook.cwd
  while M.is_home(folder) or not M.is_folder(hook.path.resolve(name, folder)) do
    if folder == "/" or folder == top then return nil end
    folder = hook.path.resolve("..", folder)
  end
  return folder
end

---@return string project Where the agent is probably started.
local function current_project()
  local repository = files.repository(hook.cwd)
  -- A `.claude` holds a project's settings, and is no project itself, even where it is a repository.
  if repository and not M.is_home(repository.root) then
    return holding(".claude", repository.root) or repository.root:match "^(.+)/%.claude$" or repository.root
  end
  return holding(USUAL) or hook.cwd:match "^(.-.)/%.claude%f[/\0]" or hook.cwd
end

---@return string
local function users_directory()
  return terminal.must(hook.home, "HOME is not set, so there is no user's directory")
    and hook.path.resolve("~/" .. USUAL)
end

---@param directory string
---@param options table<string, any>
---@return luahook.cli.Place
local function place_of(directory, options)
  local owner = directory:sub(-#USUAL - 1) == "/" .. USUAL and hook.path.resolve("../..", directory)
  local project = owner and not M.is_home(owner) and owner or current_project()
  return { directory = directory, project = project, client = clients[options.client or "claude"] }
end

---@param repository { root: string, main: string }
---@param client luahook.cli.Client
---@return luahook.cli.Place place The usual directory of the repository's main checkout.
function M.of_checkout(repository, client)
  return {
    directory = hook.path.resolve(USUAL, repository.main),
    project = repository.main,
    worktree = repository.root ~= repository.main and repository.root or nil,
    client = client,
  }
end

---Claude Code gives a worktree the main checkout's local settings, so one without scripts uses the main checkout's.
---@param options table<string, any>
---@return luahook.cli.Place?
local function through_worktree(options)
  if options.dir or options.user or options.shared or (options.client or "claude") ~= "claude" then return nil end
  local repository = files.repository(hook.cwd)
  if not repository or repository.root == repository.main or holding(USUAL, repository.root) then return nil end
  return M.of_checkout(repository, clients.claude)
end

---Where scripts are to go: `--dir`, the user's directory with `--user`, else this project's.
---@param options table<string, any>
---@return luahook.cli.Place
function M.intended(options)
  if options.dir == "" then terminal.misuse "--dir is empty" end
  local main = through_worktree(options)
  if main then return main end
  local directory = options.dir or options.user and users_directory() or current_project() .. "/" .. USUAL
  return place_of(hook.path.resolve(directory), options)
end

---The directory that the options name, else the nearest, else the user's. It may be missing.
---@param options table<string, any>
---@return luahook.cli.Place
function M.nearest_own(options)
  if options.dir or options.user then return M.intended(options) end
  local main = through_worktree(options)
  if main and M.is_folder(main.directory) then return main end
  local project = holding(USUAL)
  if project then return place_of(hook.path.resolve(USUAL, project), options) end
  return hook.home and M.is_folder(users_directory()) and place_of(users_directory(), options) or M.intended(options)
end

---As `nearest_own`, but in a pack's own folder it is that pack.
---@param options table<string, any>
---@return luahook.cli.Place
function M.nearest(options)
  local in_pack = not (options.dir or options.user)
    and M.is_pack(hook.cwd)
    and not M.is_folder(hook.cwd .. "/" .. USUAL)
  return in_pack and place_of(hook.cwd, options) or M.nearest_own(options)
end

---Ends the command if the place's directory is missing.
---@param place luahook.cli.Place
function M.expect_directory(place)
  if M.is_folder(place.directory) then return end
  terminal.fail("there is no scripts directory at %s; `luahook init` makes one", terminal.short(place.directory))
end

---As `nearest`, but it ends the command if the directory is missing.
---@param options table<string, any>
---@return luahook.cli.Place
function M.existing(options)
  local place = M.nearest(options)
  M.expect_directory(place)
  return place
end

---@param folder string
---@return string[] paths Of the Lua files at any depth, below `folder`, but for dot files and linked folders.
function M.lua_files(folder)
  local found = {}
  local function add(below)
    local entries = files.list(folder .. "/" .. below) or {}
    for _, name in ipairs(lists.keys(entries)) do
      if entries[name] == "directory" and not name:find "^%." then add(below .. name .. "/") end
      if name:lower():find "^[^.].*%.lua$" then found[#found + 1] = below .. name end
    end
  end
  add ""
  return found
end

---@param directory string
---@return boolean is_pack It runs under the needs that it declares, as its users will run it.
function M.is_pack(directory) return files.stat(directory .. "/pack.json") ~= nil end

return M
