-- Findings about how luahook is registered: missing, doubled, stale or wrongly written entries.

local check_launch = require "luahook.cli.check.launch"
local hook = require "luahook"
local installed = require "luahook.cli.clients.installed"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local rehearse = require "luahook.cli.rehearsal"
local session = require "luahook.cli.session"
local settings = require "luahook.cli.settings"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"

---Reports on one entry. Without a `fix`, it is to let `init` write the entry.
---@alias luahook.cli.Complain fun(level: "error"|"warning", problem: string, fix: string?)

---@param place luahook.cli.Place
---@param scope string?
---@return string command The `init` that reaches this directory from here.
local function init_for(place, scope)
  local words = { "luahook init" }
  words[#words + 1] = (scope == "user" or scope == "shared") and "--" .. scope or nil
  if not places.same(places.intended({ user = scope == "user" }).directory, place.directory) then
    words[#words + 1] = "--dir " .. hook.shell.quote(place.directory)
  end
  words[#words + 1] = place.client.name ~= "claude" and "--client " .. place.client.name or nil
  return "`" .. table.concat(words, " ") .. "`"
end

---@param found luahook.cli.Registration
---@param place luahook.cli.Place
---@param report luahook.cli.Report
---@param said table<string, true> A fault that many entries of a file share is reported at the first.
---@return luahook.cli.Complain
local function complainer(found, place, report, said)
  return function(level, problem, fix)
    if said[found.file.path .. problem] then return end
    said[found.file.path .. problem] = true
    local rewrite = (found.plain and "run " or "remove the entry, and run ") .. init_for(place, found.file.scope)
    if found.file.scope == "plugin" then rewrite = "build the plugin again with `luahook plugin`" end
    report(level, settings.where(found.file, found.route), problem, fix or rewrite)
  end
end

---@param found luahook.cli.Registration
---@param need luahook.cli.Need
---@param client luahook.cli.Client
---@param complain luahook.cli.Complain
local function check_times(found, need, client, complain)
  local given, own = tonumber(found.entry.timeout), tonumber(found.flags.timeout) or need.event.timeout or 60
  local allowed = given and given / client.timeout_unit or need.event.timeout or math.huge
  if allowed < own then
    local problem = "on %s the agent gives up after %g s and luahook after %g s, so a slow handler loses every verdict"
    complain("error", problem:format(found.name, allowed, own))
  elseif own < need.least and need.handlers[1] then
    complain(
      "warning",
      ("the timeout on %s is %g s, and its handlers may take %d s"):format(found.name, own, need.least)
    )
  end
end

---@param found luahook.cli.Registration
---@param need luahook.cli.Need
---@param client luahook.cli.Client
---@param complain luahook.cli.Complain
local function check_against_need(found, need, client, complain)
  local entry, name = found.entry, found.name
  local right = client.entry(registration.launch(need, client, found.program, found.given))
  check_times(found, need, client, complain)
  if right.args and not entry.args and found.file.scope ~= "plugin" then
    complain("warning", "it starts luahook through a shell, which is slower, and whose own output can void the answer")
  end
  if right.onFailure and entry.onFailure ~= right.onFailure then
    complain("warning", name .. ' lacks `"onFailure": "block"`, so calls go through if luahook cannot start')
  elseif not right.onFailure and entry.onFailure == "block" then
    complain("warning", name .. ' has `"onFailure": "block"`, which can drop a prompt or end a turn')
  end
  if entry.async and not right.async then complain("error", name .. " is `async`, so its verdicts are ignored") end
  if right.async and not entry.async then complain("warning", name .. " runs async/ in the foreground") end
  if entry["if"] or found.matcher and name ~= "FileChanged" then
    complain(
      "warning",
      ("its `%s` keeps some %s events from every handler"):format(entry["if"] and "if" or "matcher", name)
    )
  end
end

---@param found luahook.cli.Registration
---@param client luahook.cli.Client
---@param complain luahook.cli.Complain
local function check_flags(found, client, complain)
  local event, speaks = found.flags.event, found.flags.client or "claude"
  if found.event and (tables.event(tostring(event)) or {}).name ~= found.event.name then
    complain(
      event and "error" or "warning",
      event and ("%s is run with `--event %s`"):format(found.name, event)
        or "it lacks `--event`, so an unreadable event cannot be answered"
    )
  end
  if speaks ~= client.name then complain("error", ("it answers %s as if it were %s"):format(client.name, speaks)) end
  if found.given:find "^%$" then
    complain("error", ("nothing fills in the variable in %s"):format(found.given))
  elseif not found.given:find "^[/~]" and client.project_variable then
    complain("error", "its directory is relative, which breaks when the agent changes folder")
  end
  if found.file.scope == "shared" and found.plain and tostring(found.entry.command):find "^/" then
    complain("warning", "the team's settings hold a path of this machine")
  end
end

---@param found luahook.cli.Registration
---@param first luahook.cli.Registration?
---@param complain luahook.cli.Complain
local function check_double(found, first, complain)
  if not first then return end
  local is_identical = hook.json.encode(first.argv) == hook.json.encode(found.argv)
  -- `init --shared` makes such a copy, for sessions that start in a subfolder.
  if is_identical and first.file.scope == "local" and found.file.scope == "shared" then return end
  local runs_once = is_identical or first.matcher ~= found.matcher
  local problem = "the directory is registered twice, here and in %s%s"
  complain(
    runs_once and "warning" or "error",
    problem:format(terminal.short(first.file.path), runs_once and "" or ", so its handlers run twice")
  )
end

---@param survey luahook.cli.Survey
---@param place luahook.cli.Place
---@param registered table<string, luahook.cli.Registration>
---@param report luahook.cli.Report
local function check_missing(survey, place, registered, report)
  local _, any = next(registered)
  if not any then
    if places.is_pack(place.directory) then return end
    local problem = "it is not registered with " .. place.client.title
    return report("error", terminal.short(place.directory), problem, "run " .. init_for(place))
  end
  local in_plugin = any.file.scope == "plugin"
  for _, need in ipairs(registration.needs_with(place.client, survey.needs)) do
    local name = registration.key(need)
    local optional = not need.handlers[1]
    if not registered[name] and not optional and not installed.is_older(place.client, need.event.since) then
      local fix = in_plugin and "build the plugin again with `luahook plugin`"
        or "run " .. init_for(place, any.file.scope)
      report("error", terminal.short(any.file.path), name .. " has handlers, but is not registered", fix)
    end
  end
end

---@param files luahook.cli.SettingsFile[]
---@param place luahook.cli.Place
---@param report luahook.cli.Report
---@return luahook.cli.Registration[] registrations Of this directory. Those of a missing one are reported.
local function gather(files, place, report)
  local own, said = {}, {}
  for _, file in ipairs(files) do
    for _, found in ipairs(settings.registrations(file, place)) do
      if places.same(found.directory, place.directory) then
        own[#own + 1] = found
      elseif not places.is_folder(found.directory) then
        local fix = ("run `luahook uninstall --dir %s`"):format(hook.shell.quote(found.directory))
        complainer(found, place, report, said)("error", found.directory .. " is registered, but is gone", fix)
      end
    end
  end
  return own
end

---@param files luahook.cli.SettingsFile[]
---@param place luahook.cli.Place
---@param survey luahook.cli.Survey? Nil where the directory is missing.
---@param report luahook.cli.Report
---@return table<string, luahook.cli.Registration> registered By `registration.key`.
return function(files, place, survey, report)
  local all, registered, needs, said, tried = gather(files, place, report), {}, {}, {}, {}
  if not survey then return registered end
  for _, need in ipairs(registration.needs_with(place.client, survey.needs)) do
    needs[registration.key(need)] = need
  end
  local in_force = {}
  local rehearsal <close> = rehearse(place)
  for _, found in ipairs(all) do
    local key, complain = registration.key(found), complainer(found, place, report, said)
    check_double(found, registered[key], complain)
    check_flags(found, place.client, complain)
    if needs[key] then
      check_against_need(found, needs[key], place.client, complain)
    elseif found.event then
      complain(found.event.refusal == "exit" and "error" or "warning", key .. " is registered, but has no handler")
    end
    check_launch(found, rehearsal, tried, complain)
    registered[key] = registered[key] or found
    if not in_force[key] and session.reads(found.file, place) then in_force[key] = found end
  end
  -- What seems to be missing may be in a file that cannot be read, which has its own finding.
  if lists.any(files, function(file) return file.problem end) then return registered end
  if all[1] and not next(in_force) then
    report("error", terminal.short(all[1].file.path), session.explain_unread(place))
  else
    check_missing(survey, place, in_force, report)
  end
  return registered
end
