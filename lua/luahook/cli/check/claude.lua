-- Findings that are particular to Claude Code: the installed version, an administrator's settings that turn hooks
-- off, and the time that it gives a plugin at the end of a session.

local files = require "luahook.native.files"
local hook = require "luahook"
local installed = require "luahook.cli.clients.installed"
local lists = require "luahook.lists"
local registration = require "luahook.cli.registration"
local settings = require "luahook.cli.settings"
local terminal = require "luahook.cli.terminal"

local OLDEST_VERSION <const>, FIRST_WITH_ON_FAILURE <const> = "2.1.240", "2.1.295"
local UPGRADE <const> = "upgrade Claude Code, and run `luahook init`"
local MANAGED_FOLDERS <const> = { "/etc/claude-code", "/Library/Application Support/ClaudeCode" }

---@param client luahook.cli.Client
---@param report luahook.cli.Report
local function check_version(client, report)
  local where = ("%s %s"):format(client.title, installed.version(client))
  if installed.is_older(client, OLDEST_VERSION) then
    report("error", where, ("luahook needs version %s or later"):format(OLDEST_VERSION), UPGRADE)
  elseif installed.is_older(client, FIRST_WITH_ON_FAILURE) then
    local problem = "before version %s, calls go through if luahook is missing or killed"
    report("warning", where, problem:format(FIRST_WITH_ON_FAILURE), UPGRADE)
  end
end

---@param survey luahook.cli.Survey
---@param place luahook.cli.Place
---@param ours luahook.cli.SettingsFile[]
---@param report luahook.cli.Report
local function check_newer_events(survey, place, ours, report)
  local client, problem = place.client, "%s needs Claude Code %s, and this is %s, %s"
  local function warn(where, event, outcome, fix)
    if not installed.is_older(client, event.since) then return end
    report("warning", where, problem:format(event.name, event.since, installed.version(client), outcome), fix)
  end
  -- A plugin keeps the newer events in a file of their own, which an older client passes over.
  for _, file in ipairs(lists.filter(ours, function(file) return file.scope ~= "plugin" end)) do
    local fix = (file.scope == "local" or file.scope == "user") and "run `luahook init`" or "upgrade Claude Code"
    for _, found in ipairs(registration.of(file, place)) do
      if found.event then warn(settings.where(file, found.route), found.event, "which complains at each start", fix) end
    end
  end
  for _, need in ipairs(survey.needs) do
    if need.handlers[1] and not need.event.borrows_guards then
      warn(terminal.short(place.directory), need.event, "so its handlers never run", UPGRADE)
    end
  end
end

---@param place luahook.cli.Place
---@return string[] paths Of an administrator's settings. Of two that have a setting, the later decides.
local function managed_files(place)
  local paths = {}
  for _, folder in ipairs(MANAGED_FOLDERS) do
    table.insert(paths, folder .. "/managed-settings.json")
    for _, name in ipairs(lists.keys(files.list(folder .. "/managed-settings.d") or {})) do
      if name:find "^[^.].*%.json$" then table.insert(paths, folder .. "/managed-settings.d/" .. name) end
    end
  end
  local users = place.client.settings(place.project).user
  -- The client's copy of what the organisation's server sent.
  if users then table.insert(paths, hook.path.resolve("../remote-settings.json", users)) end
  return paths
end

---@param place luahook.cli.Place
---@param in_plugin boolean
---@param report luahook.cli.Report
local function check_managed(place, in_plugin, report)
  local keys = { "disableAllHooks", "allowManagedHooksOnly", not in_plugin and "strictPluginOnlyCustomization" or nil }
  local set_in = {}
  for _, path in ipairs(managed_files(place)) do
    local managed = hook.json.decode(hook.fs.read(path) or "")
    for _, key in ipairs(type(managed) == "table" and keys or {}) do
      local value = managed[key]
      local stops_hooks = value == true or type(value) == "table" and lists.set(value)["hooks"]
      if value ~= nil then set_in[key] = stops_hooks and path or nil end
    end
  end
  for _, key in ipairs(lists.keys(set_in)) do
    local problem = ("`%s` keeps these hooks from running"):format(key)
    report("error", terminal.short(set_in[key]), problem, "ask your administrator to allow them")
  end
end

---A `timeout` in the settings gives SessionEnd more time, but one in a plugin does not.
---@param survey luahook.cli.Survey
---@param place luahook.cli.Place
---@param report luahook.cli.Report
local function check_session_end(survey, place, report)
  for _, need in ipairs(survey.needs) do
    local allowed = need.event.name == "SessionEnd" and not need.async and need.event.timeout
    if allowed and need.seconds > allowed then
      local has_default_limits = need.seconds == need.event.seconds * #need.handlers
      local problem = "Claude Code stops a plugin's SessionEnd handlers after %g s, and these may take %g s"
      local fix = ("keep their `limits.seconds` within %g in all, or do the work on Stop"):format(allowed)
      local level = has_default_limits and "warning" or "error"
      report(level, terminal.short(place.directory), problem:format(allowed, need.seconds), fix)
    end
  end
end

---@type luahook.cli.ClientCheck
return function(survey, place, _, ours, report)
  local in_plugin = lists.any(ours, function(file) return file.scope == "plugin" end)
  check_version(place.client, report)
  check_newer_events(survey, place, ours, report)
  check_managed(place, in_plugin, report)
  if in_plugin then check_session_end(survey, place, report) end
end
