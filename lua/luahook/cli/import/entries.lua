-- Finds the hooks in Claude Code's settings that `hook.script` can run as the client does, and says of each of the
-- others why it must stay.

local hook = require "luahook"
local install_notice = require "luahook.cli.install_notice"
local lists = require "luahook.lists"
local programs = require "luahook.cli.program"
local rule = require "luahook.script.rule"
local settings = require "luahook.cli.settings"

---Somebody's entry in a settings file.
---@class luahook.cli.import.Entry
---@field file luahook.cli.SettingsFile
---@field route luahook.cli.Route
---@field name string The event that it stands under.
---@field event luahook.cli.Event?
---@field matcher any Its group's.
---@field entry any
---@field obstacle string? Why it cannot be imported.

---@class luahook.cli.import.entries
local M = {}

local LARGEST_SCRIPT <const> = 1 << 20

local TYPES <const> =
  { http = "an HTTP hook", prompt = "a prompt hook", agent = "an agent hook", mcp_tool = "an MCP tool hook" }

---@param found luahook.cli.import.Entry
---@param client luahook.cli.Client
---@return boolean
local function is_malformed(found, client)
  local entry = found.entry
  if type(entry) ~= "table" or entry.type ~= "command" or entry.command == nil then return true end
  for key, expected in pairs(client.entry_types) do
    if entry[key] ~= nil and not settings.conforms(entry[key], expected) then return true end
  end
  return found.matcher ~= nil and type(found.matcher) ~= "string"
end

---The client never matches a regex that JavaScript cannot read, where a handler would fail or match.
---@param matcher string?
---@return boolean
local function is_broken(matcher)
  if not matcher or matcher == "*" then return false end
  return matcher:find "%(%?[%a-]+%)" ~= nil or not pcall(hook.re, matcher)
end

---Whether the command, or a script that it names, seems to print `{"async": true}`.
---@param found luahook.cli.import.Entry
---@param project string
---@return boolean
local function announces_background(found, project)
  local announcement = hook.re([[\basync\\?["']?\s*[:=]>?\s*true\b]], "i")
  local commands = settings.commands_of(found.file, found.entry, project)
  for _, command in ipairs(commands) do
    for _, word in ipairs(command.words) do
      local path = word:gsub("^%${?HOME}?/", "~/")
      local script = not path:find "\0" and hook.fs.read(hook.path.resolve(path, project), LARGEST_SCRIPT)
      if announcement:test(word) or announcement:test(script or "") then return true end
    end
  end
  return false
end

---@param found luahook.cli.import.Entry
---@param place luahook.cli.Place
---@return string? obstacle
local function obstacle_to(found, place)
  local entry, event, client = found.entry, found.event, place.client
  local other_type = type(entry) == "table" and TYPES[entry.type]
  if other_type then return ("it is %s, which only the client can run"):format(other_type) end
  if is_malformed(found, client) then return "it is malformed; see `luahook check`" end
  if not event then return "luahook does not know that event" end
  if entry.asyncRewake then return "`asyncRewake` needs the client" end
  if not entry.async and announces_background(found, place.project) then
    return 'it may go into the background by itself, which needs the client; to move it, give it `"async": true`'
  end
  if entry.shell == "powershell" then return "it is for PowerShell" end
  if event.matched and is_broken(found.matcher) then return "its matcher is a broken regex, so it never runs" end
  if event.name == "FileChanged" and not (found.matcher or ""):find "^[%w_.|-]*$" then
    return "its matcher names files that luahook cannot have watched"
  end
  if not entry["if"] then return nil end
  if event.matched ~= "tool_name" then return "it has an `if` on an event with no tool, so it never runs" end
  local problem = rule.problem(entry["if"])
  return problem and "its `if` " .. problem
end

---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@return luahook.cli.import.Entry[] entries All but luahook's own, in the file's order within an event.
function M.of(file, place)
  local events, ours, entries = settings.events_of(place.client), {}, {}
  for _, found in ipairs(settings.registrations(file, place)) do
    ours[table.concat(found.route, " ")] = true
  end
  settings.each_entry(file, function(entry, route, group)
    if ours[table.concat(route, " ")] or install_notice.is_entry(entry) then return end
    local name = tostring(route[2])
    local found = { file = file, route = route, name = name, event = events[name], matcher = group.matcher }
    found.entry = entry
    found.obstacle = obstacle_to(found, place)
    entries[#entries + 1] = found
  end)
  return entries
end

---@param all luahook.cli.import.Entry[]
---@return luahook.cli.import.Entry[] movable
function M.movable(all)
  return lists.filter(all, function(found) return not found.obstacle end)
end

---@param name string The event.
---@param entry table
---@return string key Equal for the entries that the client runs only once.
function M.key(name, entry)
  local arguments = entry.args and hook.json.encode { table.unpack(entry.args) } or ""
  return table.concat({ name, entry.command, arguments, entry["if"] or "" }, "\0")
end

---@param entry any
---@return string text What it runs, for a person.
function M.summary(entry)
  if type(entry) ~= "table" then return hook.json.encode(entry) end
  local words = { entry.command or entry.url or entry.prompt or entry.tool or "" }
  if type(entry.args) == "table" then lists.extend(words, entry.args) end
  return table.concat(lists.map(words, tostring), " ")
end

---The entries of the project's settings or the user's. One that the other also has would come to run twice.
---@param place luahook.cli.Place
---@param scopes table<string, true>
---@return luahook.cli.import.Entry[]
function M.in_scopes(place, scopes)
  local entries, elsewhere = {}, {}
  for _, file in ipairs(settings.files(place)) do
    for _, found in ipairs(file.scope ~= "plugin" and M.of(file, place) or {}) do
      if scopes[file.scope] then
        entries[#entries + 1] = found
      elseif not found.obstacle then
        elsewhere[M.key(found.name, found.entry)] = settings.where(file, found.route)
      end
    end
  end
  for _, found in ipairs(entries) do
    local twin = not found.obstacle and elsewhere[M.key(found.name, found.entry)]
    if twin then found.obstacle = ("%s has it too, so it would come to run twice"):format(twin) end
  end
  return entries
end

---@param place luahook.cli.Place
---@param is_users boolean Whether this is the user's directory, and not a project's.
---@return integer count Of the hooks that `import` would move.
---@return string? advice
function M.advice(place, is_users)
  if place.client.name ~= "claude" then return 0 end
  local entries = M.in_scopes(place, lists.set(is_users and { "user" } or { "local", "shared" }))
  local count = #M.movable(entries)
  if count == 0 then return 0 end
  local advice = "The settings have %d other %s that `luahook import%s` can move, so that a crash lets no call through."
  local is_shared = lists.any(M.movable(entries), function(found) return found.file.scope == "shared" end)
  if is_shared and not programs.on_path "luahook" then advice = advice .. " For that, luahook must be on your PATH." end
  return count, advice:format(count, count == 1 and "hook" or "hooks", is_users and " --user" or "")
end

return M
