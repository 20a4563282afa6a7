-- Keeps a client's settings in step with a scripts directory.

local edit = require "luahook.cli.edit"
local files = require "luahook.native.files"
local hook = require "luahook"
local install_notice = require "luahook.cli.install_notice"
local installed = require "luahook.cli.clients.installed"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local programs = require "luahook.cli.program"
local settings = require "luahook.cli.settings"
local shell_form = require "luahook.cli.clients.shell_form"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.registration
local M = {}

-- Registered with or without handlers, so that dropping in a file is enough.
M.ALWAYS = { "SessionStart", "UserPromptSubmit", "PreToolUse", "PreSkillShellCommand", "PostToolUse", "Stop" }

---The file's registrations of this directory.
---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@return luahook.cli.Registration[]
function M.of(file, place)
  local all = settings.registrations(file, place)
  return lists.filter(all, function(found) return places.same(found.directory, place.directory) end)
end

---@param place luahook.cli.Place
---@return luahook.cli.SettingsFile[] files Those that register the directory.
function M.files(place)
  return lists.filter(settings.files(place), function(file) return M.of(file, place)[1] end)
end

---@param place luahook.cli.Place
---@return luahook.cli.SettingsFile? file The one that registers the directory; of several, the least particular.
function M.find(place)
  local found = M.files(place)
  return found[#found]
end

---As `place.nearest`, but a project's directory that is gone still counts while it is registered.
---@param options table<string, any>
---@return luahook.cli.Place
function M.place(options)
  local intended = places.intended(options)
  return not places.is_folder(intended.directory) and M.find(intended) and intended or places.nearest(options)
end

---@param item luahook.cli.Need|luahook.cli.Registration
---@return string key Equal for a need and the registration that meets it.
function M.key(item)
  local name = item.event and item.event.name or item.name
  return (item.async and "async/" or "")
    .. name
    .. (name == "FileChanged" and item.matcher and " " .. item.matcher or "")
end

---The needs as this client can meet them: only for its events, one for each, and within its longest timeouts.
---@param client luahook.cli.Client
---@param needs luahook.cli.Need[]
---@return luahook.cli.Need[]
function M.needs_with(client, needs)
  local events, met, by_key = settings.events_of(client), {}, {}
  for _, need in ipairs(needs) do
    local event = events[client.event_name(need.event.name)]
    if event then
      local own = { event = event, async = need.async, matcher = need.matcher, handlers = {}, least = 0, timeout = 0 }
      local key, longest = M.key(own), (client.longest_timeouts or {})[event.name] or math.maxinteger
      if not by_key[key] then
        by_key[key], met[#met + 1] = own, own
      end
      own = by_key[key]
      own.least = math.min(math.max(own.least, need.least), longest)
      own.timeout = math.min(math.max(own.timeout, need.timeout), longest)
      lists.extend(own.handlers, need.handlers)
    end
  end
  return met
end

---@param need luahook.cli.Need
---@param client luahook.cli.Client
---@param program string
---@param directory string As the entry is to spell it.
---@return luahook.cli.Launch launch For `client.entry`.
function M.launch(need, client, program, directory)
  local arguments = { "run", directory .. (need.async and "/async" or ""), "--event", need.event.name }
  lists.extend(arguments, { "--timeout", tostring(need.timeout) })
  if client.name ~= "claude" then lists.extend(arguments, { "--client", client.name }) end
  return { event = need.event, program = program, arguments = arguments, timeout = need.timeout, async = need.async }
end

---@param place luahook.cli.Place
---@param scope string
---@return string program
---@return string directory
local function spelling_for(place, scope)
  local variable, real = place.client.project_variable, hook.path.real
  local below = hook.path.inside(place.project, place.directory)
    or hook.path.inside(real(place.project), real(place.directory))
  local portable = variable and below and scope ~= "user" and ("${%s}/%s"):format(variable, below):gsub("/$", "")
  if scope == "shared" then
    if not below then terminal.fail("--shared needs a directory inside the project, %s", place.project) end
    return "luahook", portable or shell_form.from_repository(place.directory) or tostring(below)
  end
  return programs.stable_path(), portable or place.directory
end

---Removes an entry, and the group, event and `hooks` that it leaves empty.
---@param file luahook.cli.SettingsFile
---@param route luahook.cli.Route
local function remove(file, route)
  local document = assert(file.document)
  document:remove(route)
  for _, depth in ipairs { 4, 2, 1 } do
    if select(2, document:kind { table.unpack(route, 1, depth) }) > 0 then return end
    document:remove { table.unpack(route, 1, depth == 4 and 3 or depth) }
  end
end

---@param wanted any A scalar, or a list of them.
---@param actual any
---@return boolean
local function equal(wanted, actual)
  if type(wanted) ~= "table" or type(actual) ~= "table" then return wanted == actual end
  return hook.json.encode { table.unpack(wanted) } == hook.json.encode { table.unpack(actual) }
end

---Changes only the values that differ, and keeps the keys that the user has added.
---@param found luahook.cli.Registration
---@param entry table
---@param client luahook.cli.Client
local function amend(found, entry, client)
  local document = assert(found.file.document)
  for _, key in ipairs(lists.extend({ table.unpack(client.entry_keys) }, lists.keys(entry))) do
    local route = lists.extend({ table.unpack(found.route) }, { key })
    if entry[key] == nil then
      document:remove(route)
    elseif not equal(entry[key], found.entry[key]) then
      document:set(route, entry[key])
    end
  end
end

---@param file luahook.cli.SettingsFile
function M.expect_readable(file)
  if file.problem then terminal.fail("%s: %s; it was left as it is", terminal.short(file.path), file.problem) end
end

---Ends the command unless a group can be added under this event.
---@param file luahook.cli.SettingsFile
---@param name string
function M.expect_room(file, name)
  M.expect_readable(file)
  local document = assert(file.document)
  for kind, route in pairs { object = { "hooks" }, list = { "hooks", name } } do
    if (document:kind(route) or kind) ~= kind then
      local cause = "%s: line %d: `%s` must be a JSON %s; the file was left as it is"
      terminal.fail(cause, terminal.short(file.path), document:line(route), table.concat(route, "."), kind)
    end
  end
end

---@param file luahook.cli.SettingsFile
---@param name string
---@param group table
local function add(file, name, group)
  M.expect_room(file, name)
  file.document:append({ "hooks", name }, group)
end

---Ends the command if the directory cannot be registered in this file.
---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
function M.expect_usable(file, place)
  for _, name in ipairs(lists.map(M.ALWAYS, place.client.event_name)) do
    M.expect_room(file, name)
  end
  local program, directory = spelling_for(place, file.scope)
  if not utf8.len(program .. directory) then terminal.fail "settings cannot hold a path that is not UTF-8" end
end

---The team's settings have the notice for as long as they need luahook on PATH.
---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@param may_add boolean?
local function update_install_notice(file, place, may_add)
  local is_needed, route = false, nil
  for _, found in ipairs(settings.registrations(file, place)) do
    is_needed = is_needed or found.program == "luahook"
  end
  settings.each_entry(file, function(entry, entry_route)
    if install_notice.is_entry(entry) then route = entry_route end
  end)
  if route and not is_needed then
    remove(file, route)
  elseif is_needed and may_add and not route then
    add(file, install_notice.EVENT, { hooks = { install_notice.entry(place.client) } })
  end
end

---Lets `change` alter the file's document as it is on disk now, and saves the result.
---@param file luahook.cli.SettingsFile
---@param client luahook.cli.Client
---@param change fun()
---@return boolean changed
local function edit_settings(file, client, change)
  return edit.file(file.path, function(text)
    settings.parse(file, text, client)
    M.expect_readable(file)
    local before = file.document.text
    change()
    return file.document.text ~= before and file.document.text or nil
  end)
end

---Takes anybody's entries out of a file.
---@param file luahook.cli.SettingsFile
---@param client luahook.cli.Client
---@param find fun(): luahook.cli.Route[] In the file's order. It is called once the file has been read afresh.
function M.remove_entries(file, client, find)
  edit_settings(file, client, function()
    local routes = find()
    for index = #routes, 1, -1 do
      remove(file, routes[index])
    end
  end)
end

---Takes the directory's plain registrations out of a file.
---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@return integer removed
---@return luahook.cli.Registration[] left Those that somebody has written in their own way.
function M.remove(file, place)
  local all
  edit_settings(file, place.client, function()
    all = M.of(file, place)
    for index = #all, 1, -1 do
      if all[index].plain then remove(file, all[index].route) end
    end
    update_install_notice(file, place)
  end)
  local left = M.of(file, place)
  return #all - #left, left
end

---@param registrations luahook.cli.Registration[]
---@return table<string, luahook.cli.Registration> kept By key: the user's own if there is one, else the first.
local function choose_kept(registrations)
  local kept = {}
  for _, found in ipairs(registrations) do
    if not kept[M.key(found)] or not found.plain then kept[M.key(found)] = found end
  end
  return kept
end

---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@param needs luahook.cli.Need[]
---@param status_messages table<string, string>?
local function set_entries(file, place, needs, status_messages)
  local client, existing = place.client, M.of(file, place)
  local kept, entries, program, directory = choose_kept(existing), {}, spelling_for(place, file.scope)
  for _, need in ipairs(M.needs_with(client, needs)) do
    local name, launch = client.event_name(need.event.name), M.launch(need, client, program, directory)
    launch.status_message = status_messages and (status_messages[need.event.name] or status_messages[""])
    local is_known = not installed.is_older(client, need.event.since)
    -- A teammate's client may be newer than this one, so the team's entry stays.
    if is_known or file.scope == "shared" then entries[M.key(need)] = client.entry(launch) end
    if is_known and not kept[M.key(need)] then
      add(file, assert(name), { matcher = need.matcher, hooks = { client.entry(launch) } })
    end
  end
  for index = #existing, 1, -1 do -- so that a removal moves no entry that is still to come
    local found = existing[index]
    local entry = kept[M.key(found)] == found and entries[M.key(found)]
    if found.plain and entry then amend(found, entry, client) end
    if found.plain and not entry then remove(file, found.route) end
  end
  update_install_notice(file, place, file.scope == "shared")
end

---Makes a file register the directory for these needs and no others. The caller locks the directory before it surveys
---the needs, or this could take out an event that another command has just added.
---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@param needs luahook.cli.Need[]
---@param status_messages table<string, string>? By event, or "" for all.
---@return boolean changed
function M.write(file, place, needs, status_messages)
  M.expect_usable(file, place)
  if file.scope ~= "shared" then programs.install() end
  return edit_settings(file, place.client, function() set_entries(file, place, needs, status_messages) end)
end

---@param path string
---@param pattern string As in a .gitignore; it must take that file.
function M.exclude_from_git(path, pattern)
  local repository = files.repository(path)
  if not repository then return end
  local list = repository.common .. "/info/exclude"
  local text = hook.fs.read(list) or ""
  if text:find(pattern, 1, true) then return end
  if hook.fs.append(list, (text:find "[^\n]$" and "\n" or "") .. pattern .. "\n") then
    terminal.say("Listed %s in %s", pattern, terminal.short(list))
  end
end

---A teammate who got the file would lack the program that it names, and have every tool call refused.
---@param file luahook.cli.SettingsFile One that has just been written.
function M.keep_out_of_git(file)
  if file.text or not file.path:find "%.local%.json$" then return end
  M.exclude_from_git(file.path, "**/" .. file.path:match "[^/]*/[^/]*$")
end

---@param place luahook.cli.Place
---@param file luahook.cli.SettingsFile
function M.drop_local_double(place, file)
  local own = settings.files(place)[1]
  if own.scope ~= "local" or own.problem or places.same(own.path, file.path) then return end
  if M.remove(own, place) > 0 then terminal.say("Took it out of %s", terminal.short(own.path)) end
end

---Claude Code reads the team's settings only for a session that starts beside them, and the local settings of the main
---checkout everywhere in the repository. It runs identical entries once, so those get a copy of the team's.
---@param file luahook.cli.SettingsFile One that has just been written.
---@param place luahook.cli.Place
---@param needs luahook.cli.Need[]
---@param status_messages table<string, string>?
---@return boolean has_copy
function M.copy_for_subfolders(file, place, needs, status_messages)
  local repository = file.scope == "shared" and place.client.name == "claude" and files.repository(place.project)
  if not repository or not places.same(repository.main, place.project) then return false end
  local copy = settings.files(place, "shared")[1]
  if copy.scope ~= "local" or copy.problem then return false end
  copy.scope = "shared" -- which decides how the entries are spelt
  if M.write(copy, place, needs, status_messages) then
    terminal.say("Copied the entries to %s, for sessions that start in a subfolder", terminal.short(copy.path))
  end
  M.keep_out_of_git(copy)
  return true
end

---Brings the directory's registration up to date, for every client that has one, and says what changed.
---@param place luahook.cli.Place
---@param spare_packs boolean? As for the survey.
---@return boolean registered False where no client runs the directory; then nothing is written.
function M.refresh(place, spare_packs)
  local clients, needs, registered = require "luahook.cli.clients", nil, false
  local _ <close> = edit.lock(place.directory)
  terminal.must(system.note_files(place.directory))
  for _, name in ipairs(lists.keys(clients)) do
    local there = { directory = place.directory, project = place.project, client = clients[name] }
    local file = M.find(there)
    registered = registered or file ~= nil
    if file and file.scope ~= "plugin" then
      needs = needs or require "luahook.cli.survey"(place, spare_packs).needs
      if M.write(file, there, needs) then terminal.say("Updated %s", terminal.short(file.path)) end
      M.copy_for_subfolders(file, there, needs)
    end
  end
  return registered
end

return M
