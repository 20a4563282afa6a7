-- Hawa Code, Codex CLI, Gemini CLI and Copilot CLI. What they can read and say comes from the host's own tables.

local dialects = require "luahook.native.dialects"
local hook = require "luahook"
local lists = require "luahook.lists"
local shell_form = require "luahook.cli.clients.shell_form"
local terminal = require "luahook.cli.terminal"

local ENTRY_TYPES <const> =
  { type = "string", command = "string", timeout = "number", async = "boolean", statusMessage = "string" }

---@param launch luahook.cli.Launch
---@return table
local function plain_entry(launch)
  local entry = { type = "command", command = shell_form.command(launch), timeout = launch.timeout }
  entry.async, entry.statusMessage = launch.async or nil, launch.status_message
  return entry
end

---@param variable string
---@param otherwise string
---@return string? folder
local function users_folder(variable, otherwise)
  local moved = os.getenv(variable) or ""
  return moved ~= "" and hook.path.resolve(moved) or hook.home and hook.path.resolve(otherwise)
end

---Where a client has no file for one person's settings in a project, the team's file serves for both.
---@param name string The file's path in a project.
---@param project string
---@param user string?
---@return table<luahook.cli.Scope, string?>
local function settings_at(name, project, user)
  local path = hook.path.resolve(name, project)
  return { ["local"] = path, shared = path, user = user }
end

---@param name string
---@param client table What is particular to it.
---@return luahook.cli.Client
local function complete(name, client)
  local events = dialects[name].events
  local common = {
    name = name,
    title = dialects[name].title,
    entry = plain_entry,
    entry_keys = { "type", "command", "timeout", "async" },
    entry_types = ENTRY_TYPES,
    strict_events = {},
    timeout_unit = 1,
    event_name = function(event) return events[event] and events[event].own_name end,
    to_event = function(event) return require("luahook.cli.clients.own_events")[name](event) end,
    check = function(survey, place, files, ours, report)
      require "luahook.cli.clients.losses"(survey, place, report)
      if client.check_enabled then client.check_enabled(place, files, ours, report) end
    end,
  }
  return setmetatable(client, { __index = common })
end

local hawa = complete("hawa", {
  settings = function(project)
    local name = ".hcode/settings.json"
    return settings_at(name, project, hook.home and hook.path.resolve(name, hook.home))
  end,
})

local codex = complete("codex", {
  strict_events = lists.set(lists.keys(dialects.codex.events)),
  longest_timeouts = { SessionEnd = 3, Interrupt = 3 },
  after_init = "Codex CLI skips a new or changed hook in silence: start it here, and trust the hooks under /hooks.",

  settings = function(project)
    local folder = users_folder("CODEX_HOME", "~/.codex")
    return settings_at(".codex/hooks.json", project, folder and folder .. "/hooks.json")
  end,

  check_enabled = function(...) require "luahook.cli.check.codex"(...) end,
})

local NAME <const> = "luahook" -- by which Gemini CLI shows a hook, and turns it off

local gemini = complete("gemini", {
  project_variable = "GEMINI_PROJECT_DIR",
  entry_keys = { "type", "name", "command", "timeout" },
  entry_types = { type = "string", name = "string", command = "string", timeout = "number" },
  allows_comments = true,
  hook_options = lists.set { "enabled", "disabled", "notifications" },
  timeout_unit = 1000,
  off_switch = { route = { "hooksConfig", "enabled" }, value = false },
  after_init = "Gemini CLI runs hooks only in a folder that you have told it to trust. It reads a project's settings \z
    only where it starts, so use `luahook init --user --client gemini` if you start it in subfolders.",

  settings = function(project)
    local name, home = ".gemini/settings.json", users_folder("GEMINI_CLI_HOME", "~")
    return settings_at(name, project, home and hook.path.resolve(name, home))
  end,

  entry = function(launch)
    return { type = "command", name = NAME, command = shell_form.command(launch), timeout = launch.timeout * 1000 }
  end,

  check_enabled = function(_, files, _, report)
    for _, file in ipairs(files) do
      local disabled = file.document and file.document:get { "hooksConfig", "disabled" }
      if type(disabled) == "table" and lists.set(disabled)[NAME] then
        report("error", terminal.short(file.path), "`hooksConfig.disabled` turns luahook off", "take it off that list")
      end
    end
  end,
})

local copilot = complete("copilot", {
  project_variable = "COPILOT_PROJECT_DIR",
  entry_keys = { "type", "command", "timeout" },
  entry_types = { type = "string", command = "string", timeout = "number" },
  off_switch = { route = { "disableAllHooks" }, value = true },
  after_init = "Copilot CLI runs a project's hooks only in a folder that you have told it to trust.",

  -- It reads every file in these folders.
  settings = function(project)
    local folder = users_folder("COPILOT_HOME", "~/.copilot")
    return {
      ["local"] = hook.path.resolve(".github/hooks/luahook.local.json", project),
      shared = hook.path.resolve(".github/hooks/luahook.json", project),
      user = folder and folder .. "/hooks/luahook.json",
    }
  end,

  entry = function(launch)
    local command = shell_form.command(launch)
    return { type = "command", command = command, timeout = launch.timeout }
  end,
})

return { hawa = hawa, codex = codex, gemini = gemini, copilot = copilot }
