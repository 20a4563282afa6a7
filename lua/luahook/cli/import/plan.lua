-- Works out what `import` will do: a handler file for each hook that can move, and the settings that must register the
-- directory so that everyone who had a hook keeps it.

local entries = require "luahook.cli.import.entries"
local handler_file = require "luahook.cli.import.handler_file"
local hook = require "luahook"
local lists = require "luahook.lists"
local programs = require "luahook.cli.program"
local registration = require "luahook.cli.registration"
local settings = require "luahook.cli.settings"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

---One hook, which may stand in several places.
---@class luahook.cli.import.Move
---@field entries luahook.cli.import.Entry[]
---@field origins luahook.cli.import.Origin[]
---@field path string Of its handler.
---@field exists boolean? An earlier import wrote that.

---@class luahook.cli.import.Plan
---@field moves luahook.cli.import.Move[]
---@field left luahook.cli.import.Entry[]
---@field file luahook.cli.SettingsFile Where the directory is to be registered.

---@param path string
---@return boolean
local function is_committed(path)
  local folder, name = path:match "^(.*)/(.*)$"
  local result = hook.run({ "git", "ls-files", "--error-unmatch", name }, { cwd = folder })
  return result ~= nil and result.ok
end

---@param place luahook.cli.Place
---@return string? obstacle Why the team's settings cannot register the directory.
local function obstacle_to_sharing(place)
  if not hook.path.inside(hook.path.real(place.project), hook.path.real(place.directory)) then
    return "the team shares that file, and the scripts directory is outside the project"
  end
  if programs.on_path "luahook" then return nil end
  return "the team shares that file, so luahook must be on your PATH first; install it outside the project"
end

---@param place luahook.cli.Place
---@param found luahook.cli.import.Entry[] Those that the team would lose get an obstacle.
---@param is_users boolean
---@return luahook.cli.SettingsFile
local function file_to_register(place, found, is_users)
  local registered = registration.find(place)
  local scope = is_users and "user" or registered and registered.scope or "local"
  if scope == "plugin" or scope == "user" and not is_users then
    terminal.fail("%s runs in other projects too, so this one's hooks cannot go there", terminal.short(place.directory))
  end
  local teams = lists.filter(found, function(entry) return entry.file.scope == "shared" and not entry.obstacle end)
  local obstacle = teams[1] and scope ~= "shared" and obstacle_to_sharing(place)
  if teams[1] and not obstacle then scope = "shared" end
  for _, entry in ipairs(obstacle and is_committed(teams[1].file.path) and teams or {}) do
    entry.obstacle = obstacle or nil
  end
  local file = lists.find(settings.files(place), function(file) return file.scope == scope end)
  return file or terminal.fail "this is your home folder; add --user to import your own hooks"
end

---A hook must not move to where it would not run.
---@param place luahook.cli.Place
---@param found luahook.cli.import.Entry[] Those that would not get an obstacle.
local function check_destination(place, found)
  local custom = {}
  for _, file in ipairs(registration.files(place)) do
    for _, own in ipairs(registration.of(file, place)) do
      if not own.plain then custom[own.name] = settings.where(file, own.route) end
    end
  end
  local config = hook.json.encode { disabled = ((system.layout(place.directory) or {}).config or {}).disabled }
  for _, entry in ipairs(entries.movable(found)) do
    if custom[entry.name] then
      entry.obstacle = ("%s registers luahook in a way of its own, which may miss calls"):format(custom[entry.name])
    elseif system.disables(config, handler_file.folder(entry.name, entry.entry) .. "/imported.lua") then
      entry.obstacle = "luahook.json switches off that event's handlers"
    end
  end
end

---@param found luahook.cli.import.Entry
---@param moving table<string, integer> How many entries leave each group.
---@return luahook.cli.import.Origin
local function origin_of(found, moving)
  local group, position = found.route[3], found.route[5]
  local document = assert(found.file.document)
  local whole = document:span { table.unpack(found.route, 1, 3) }
  local items = document:span { table.unpack(found.route, 1, 4) }
  local function text(first, last) return (document.text:sub(first, last):gsub("\r\n", "\n")) end
  local starts_group = position == 1 and moving[found.file.path .. found.name .. group] == #items
  return {
    scope = found.file.scope,
    event = found.name,
    group = group,
    position = position,
    before = starts_group and text(whole.first, items[1].first - 1) or nil,
    text = text(items[position].first, items[position].last),
    after = starts_group and text(items[#items].last + 1, whole.last) or nil,
    matcher = found.matcher,
    entry = found.entry,
  }
end

---@param movable luahook.cli.import.Entry[]
---@return luahook.cli.import.Move[] moves With no paths yet.
local function gather(movable)
  local moving, moves, by_key = {}, {}, {}
  for _, found in ipairs(movable) do
    local group = found.file.path .. found.name .. found.route[3]
    moving[group] = (moving[group] or 0) + 1
  end
  for _, found in ipairs(movable) do
    local key = entries.key(found.name, found.entry)
    if not by_key[key] then
      by_key[key] = { entries = {}, origins = {} }
      moves[#moves + 1] = by_key[key]
    end
    table.insert(by_key[key].entries, found)
    table.insert(by_key[key].origins, origin_of(found, moving))
  end
  return moves
end

---@param origins luahook.cli.import.Origin[]
---@return string key Equal for hooks that one handler serves.
local function handler_key(origins)
  local matchers = lists.map(origins, function(origin) return origin.scope .. " " .. (origin.matcher or "") end)
  return entries.key(origins[1].event, origins[1].entry) .. table.concat(matchers, "\0")
end

---A hook that is in the settings again after an import keeps the handler that it has.
---@param moves luahook.cli.import.Move[]
---@param directory string
local function choose_paths(moves, directory)
  local existing, counts = {}, {}
  for _, handler in ipairs(handler_file.all(directory)) do
    local event = handler.origins[1].event
    existing[handler_key(handler.origins)], counts[event] = handler.path, (counts[event] or 0) + 1
  end
  for _, move in ipairs(moves) do
    local event, path = move.origins[1].event, existing[handler_key(move.origins)]
    move.exists = path ~= nil
    while not path or not move.exists and hook.fs.stat(path) do
      counts[event] = (counts[event] or 0) + 1
      path = directory .. "/" .. handler_file.name(move.origins, counts[event])
    end
    move.path = path
  end
end

---@param place luahook.cli.Place
---@param scopes table<string, true> The settings to take hooks from.
---@return luahook.cli.import.Plan
return function(place, scopes)
  for _, file in ipairs(settings.files(place)) do
    if scopes[file.scope] then registration.expect_readable(file) end
  end
  local found = entries.in_scopes(place, scopes)
  check_destination(place, found)
  local file = file_to_register(place, found, scopes.user == true)
  local moves = gather(entries.movable(found))
  choose_paths(moves, place.directory)
  return { moves = moves, left = lists.filter(found, function(entry) return entry.obstacle end), file = file }
end
