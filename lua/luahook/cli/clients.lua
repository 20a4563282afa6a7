-- What commands know about each agent: where it keeps its settings, what it calls the events, and how it is told to
-- start luahook. All of them keep hooks as {"hooks": {EVENT: [{"matcher": ..., "hooks": [ENTRY]}]}}.

local hook = require "luahook"
local others = require "luahook.cli.clients.others"

---What one entry in the settings must do.
---@class luahook.cli.Launch
---@field event luahook.cli.Event
---@field program string
---@field arguments string[] The directory among them may start with `${PROJECT_VARIABLE}`.
---@field timeout integer Seconds.
---@field async boolean
---@field status_message string?

---@class luahook.cli.Client
---@field name string As `--client` takes it.
---@field title string
---@field program string? Prints its version, where that decides which events it knows.
---@field settings fun(project: string): table<luahook.cli.Scope, string?> Its files; two scopes may share one.
---@field project_variable string? Stands for the project in an entry.
---@field plugin { hooks: string[], variable: string }? Where a plugin keeps its hooks, and what stands for its folder.
---@field event_name fun(event: string): string? Its name for one of Claude Code's events; nil where it lacks it.
---@field entry fun(launch: luahook.cli.Launch): table
---@field entry_keys string[] Those that `entry` decides, in the order in which they are written.
---@field entry_types table<string, "string"|"number"|"boolean"|"strings"> What it demands of anybody's entry.
---@field strict_events table<string, true> Where one malformed entry makes it drop every hook in the file.
---@field allows_comments boolean? In its settings.
---@field hook_options table<string, true>? Keys of `hooks` that are not events.
---@field timeout_unit number How many units of an entry's `timeout` make a second.
---@field longest_timeouts table<string, integer>? Seconds, for the events where it allows no more.
---@field off_switch luahook.cli.Switch?
---@field to_event (fun(event: table): table)? Its own form of an event that `try` built.
---@field check luahook.cli.ClientCheck? Adds what the directory loses there, and what keeps its hooks from running.
---@field after_init string? What the user must still do.

---@alias luahook.cli.Scope "local"|"shared"|"user"

---@alias luahook.cli.Switch { route: string[], value: boolean } The setting that turns all hooks off.

---`ours` are those of the files that register the directory.
---@alias luahook.cli.ClientCheck
---| fun(survey: luahook.cli.Survey, place: luahook.cli.Place, files: luahook.cli.SettingsFile[], ours: luahook.cli.SettingsFile[], report: function)

---Copilot CLI runs these entries too, through a shell and without `args`, and refuses every call where that fails.
---It prefers this key, which Claude Code ignores.
---@param launch luahook.cli.Launch
---@return string?
local function for_copilot(launch)
  local quoted = hook.shell.quote(launch.program)
  if quoted ~= launch.program then return quoted end
  local may_be_missing = launch.program == "luahook" and launch.event.guards_call
  return may_be_missing and "! command -v luahook >/dev/null || luahook" or nil
end

---@type luahook.cli.Client
local claude = {
  name = "claude",
  title = "Claude Code",
  program = "claude",
  project_variable = "CLAUDE_PROJECT_DIR",
  plugin = { hooks = { "hooks/hooks.json", "hooks/newer-events.json" }, variable = "CLAUDE_PLUGIN_ROOT" },
  entry_keys = { "type", "command", "args", "timeout", "onFailure", "async", "bash" },
  entry_types = {
    type = "string",
    command = "string",
    args = "strings",
    timeout = "number",
    onFailure = "string",
    async = "boolean",
    asyncRewake = "boolean",
    once = "boolean",
    statusMessage = "string",
    shell = "string",
    ["if"] = "string",
  },
  strict_events = { PreToolUse = true, PermissionRequest = true },
  timeout_unit = 1,
  off_switch = { route = { "disableAllHooks" }, value = true },
  event_name = function(event) return event end,
  check = function(...) require "luahook.cli.check.claude"(...) end,

  settings = function(project)
    local paths = require("luahook.native.tables").settings_files(project)
    for scope, path in pairs(paths) do
      paths[scope] = hook.path.resolve(path)
    end
    return paths
  end,

  entry = function(launch)
    return {
      type = "command",
      command = launch.program,
      args = launch.arguments,
      timeout = launch.timeout,
      -- On other events a blocking failure drops the prompt or ends the turn.
      onFailure = launch.event.guards_call and not launch.async and "block" or nil,
      async = launch.async or nil,
      statusMessage = launch.status_message,
      bash = for_copilot(launch),
    }
  end,
}

---@type table<string, luahook.cli.Client>
return { claude = claude, hawa = others.hawa, codex = others.codex, gemini = others.gemini, copilot = others.copilot }
