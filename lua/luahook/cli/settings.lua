-- Reads a client's settings files, and finds the entries in them that run luahook.

local documents = require "luahook.cli.document"
local entries = require "luahook.native.entries"
local hook = require "luahook"
local lists = require "luahook.lists"
local shell_form = require "luahook.cli.clients.shell_form"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.SettingsFile
---@field path string
---@field scope luahook.cli.Scope|"plugin"
---@field variables table<string, string> What the client fills in for its entries.
---@field text string? As it is on disk; nil where there is no such file.
---@field document luahook.cli.Document? Nil where it cannot be used.
---@field problem string? Why not.

---An entry that runs luahook.
---@class luahook.cli.Registration
---@field file luahook.cli.SettingsFile
---@field route luahook.cli.Route
---@field entry table
---@field name string The event that it stands under, as the client calls it.
---@field event luahook.cli.Event? Nil where luahook does not know it.
---@field matcher string? Its group's, where that is not "everything".
---@field argv string[] What the client starts.
---@field commands luahook.Command[] All that this runs.
---@field command luahook.Command The one that is luahook, or a plugin's launcher.
---@field program string
---@field given string The directory, as the arguments give it.
---@field directory string The scripts directory, absolute and without async/.
---@field async boolean It runs async/.
---@field flags table<string, string|true>
---@field plain boolean It holds nothing that `init` could not write, so `init` and `uninstall` may change it.

---@class luahook.cli.settings
local M = { SCOPES = { "local", "shared", "user" } }

local as_table = lists.as_table

local PLAIN_FLAGS <const> = lists.set { "event", "timeout", "client" }

---Makes this the file's content.
---@param file luahook.cli.SettingsFile
---@param text string? Nil where there is no such file.
---@param client luahook.cli.Client
function M.parse(file, text, client)
  file.text = text
  file.document, file.problem = documents.parse(text or "", client.entry_keys, client.allows_comments)
  if file.document and file.document:kind {} ~= "object" then
    file.document, file.problem = nil, ("line %d: it must hold a JSON object"):format(file.document:line {})
  end
end

---@param file luahook.cli.SettingsFile
---@param client luahook.cli.Client
---@return luahook.cli.SettingsFile file
local function read(file, client)
  local text, problem
  if hook.fs.stat(file.path) then
    text, problem = hook.fs.read(file.path)
  end
  if problem then
    file.problem = problem:sub(#file.path + 3)
  else
    M.parse(file, text, client)
  end
  return file
end

---@param place luahook.cli.Place
---@return string[] paths The hooks files of the plugin that the directory is part of.
---@return string? plugin
local function plugin_hooks(place)
  local manifest = place.client.plugin and hook.fs.find_up(".claude-plugin", place.directory)
  if not manifest then return {} end
  local plugin, paths = hook.path.resolve("..", manifest), {}
  for _, name in ipairs(place.client.plugin.hooks) do
    local path = plugin .. "/" .. name
    if hook.fs.stat(path) then table.insert(paths, path) end
  end
  return paths, plugin
end

---Where one file serves both of a project's scopes, it is the team's if it is asked to be, or is written that way.
---@param paths table<luahook.cli.Scope, string?>
---@param wanted string?
local function choose_project_scope(paths, wanted)
  if not paths.shared or paths["local"] ~= paths.shared then return end
  local is_shared = wanted == "shared" or (hook.fs.read(paths.shared) or ""):find '"luahook run '
  paths[is_shared and "local" or "shared"] = nil
end

---Every file that the client may take hooks from here, whether or not it exists, the most particular first.
---@param place luahook.cli.Place
---@param wanted string? The scope that the user named.
---@return luahook.cli.SettingsFile[]
function M.files(place, wanted)
  local client, found = place.client, {}
  local paths, variables = client.settings(place.project), {}
  if client.project_variable then variables[client.project_variable] = place.project end
  -- In the home folder, the project's settings are the user's.
  for _, scope in ipairs { "local", "shared" } do
    if paths.user and paths[scope] and hook.path.real(paths.user) == hook.path.real(paths[scope]) then
      paths[scope] = nil
    end
  end
  choose_project_scope(paths, wanted)
  for _, scope in ipairs(M.SCOPES) do
    found[#found + 1] = paths[scope] and read({ path = paths[scope], scope = scope, variables = variables }, client)
  end
  local plugin_files, plugin = plugin_hooks(place)
  for _, path in ipairs(plugin_files) do
    variables[client.plugin.variable] = plugin
    found[#found + 1] = read({ path = path, scope = "plugin", variables = variables }, client)
  end
  return found
end

---@param file luahook.cli.SettingsFile
---@param route luahook.cli.Route
---@return string place The file and line, for a person.
function M.where(file, route) return ("%s:%d"):format(terminal.short(file.path), file.document:line(route)) end

---@param value any
---@param expected string As in a client's `entry_types`, or "list" or "object".
---@return boolean
function M.conforms(value, expected)
  if expected == "number" then return type(value) == "number" and value > 0 end
  if expected == "string" or expected == "boolean" or type(value) ~= "table" then return type(value) == expected end
  local opening = hook.json.encode(value):sub(1, 1)
  if expected ~= "strings" then return opening == (expected == "list" and "[" or "{") end
  return opening == "[" and not lists.any(value, function(item) return type(item) ~= "string" end)
end

---Calls `visit` for each of anybody's entries, in the file's order within an event.
---@param file luahook.cli.SettingsFile
---@param visit fun(entry: any, route: luahook.cli.Route, group: table)
function M.each_entry(file, visit)
  local hooks = file.document and file.document:kind { "hooks" } == "object" and file.document:get { "hooks" } or {}
  for _, name in ipairs(lists.keys(hooks)) do
    for group_index, group in ipairs(as_table(hooks[name])) do
      for index, entry in ipairs(as_table(as_table(group).hooks)) do
        visit(entry, { "hooks", name, group_index, "hooks", index }, group)
      end
    end
  end
end

---@param file luahook.cli.SettingsFile
---@param entry table
---@param project string
---@return luahook.Command[] commands What the entry runs.
---@return luahook.cli.Run? run Where one of them is a `run` with a directory.
function M.commands_of(file, entry, project)
  local text = entry.args and entry.command or shell_form.bare(entry.command, project)
  local all, run = entries.read(hook.json.encode { command = text, args = entry.args }, project, file.variables)
  local written = lists.map(all, function(command)
    local is_clients = command.words[1] == "export" and file.variables[(command.words[2] or ""):match "^[%w_]*"]
    return not is_clients and (command.words[1] or command.redirects[1]) and command
  end)
  return written, run
end

---@param found luahook.cli.Registration
---@return boolean
local function is_plain(found)
  for name in pairs(found.flags) do
    if not PLAIN_FLAGS[name] then return false end
  end
  if #found.commands > 1 or found.command.words[2] ~= "run" then return false end
  return not (found.command.redirects[1] or next(found.command.assignments) or found.entry["if"])
end

---@param file luahook.cli.SettingsFile
---@param entry any
---@param project string
---@return luahook.cli.Registration?
local function registration_of(file, entry, project)
  if type(as_table(entry).command) ~= "string" then return nil end
  local commands, run = M.commands_of(file, entry, project)
  if not run or not (run.names_luahook or file.scope == "plugin") or run.program:find "\0" then return nil end
  local found = {
    file = file,
    entry = entry,
    argv = run.argv or { "/bin/sh", "-c", entry.command },
    commands = commands,
    command = run.command,
    program = run.program,
    given = run.given,
    directory = run.directory:match "^(.+)/async$" or run.directory,
    async = run.directory:find "/async$" ~= nil,
    flags = run.flags,
  }
  found.plain = is_plain(found)
  return found
end

---@param client luahook.cli.Client
---@return table<string, luahook.cli.Event> events By the client's names for them.
function M.events_of(client)
  local events = {}
  for _, event in ipairs(tables.events()) do
    local name = client.event_name(event.name)
    if name then events[name] = events[name] or event end
  end
  return events
end

---The file's entries that run luahook, on any directory.
---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@return luahook.cli.Registration[]
function M.registrations(file, place)
  local events, registrations = M.events_of(place.client), {}
  M.each_entry(file, function(entry, route, group)
    local found = registration_of(file, entry, place.project)
    if not found then return end
    found.route, found.name, found.event = route, tostring(route[2]), events[route[2]]
    found.matcher = type(group.matcher) == "string" and not group.matcher:find "^%*?$" and group.matcher or nil
    found.plain = found.plain and found.event ~= nil and (not found.matcher or found.name == "FileChanged")
    registrations[#registrations + 1] = found
  end)
  return registrations
end

return M
