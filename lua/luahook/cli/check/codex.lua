-- Findings about what makes Codex CLI skip hooks in silence: a setting that turns them off, or a hook that the user
-- has not trusted in its present form. Both stand in its config.toml.

local hook = require "luahook"
local lists = require "luahook.lists"
local registration = require "luahook.cli.registration"
local settings = require "luahook.cli.settings"
local terminal = require "luahook.cli.terminal"
local toml = require "luahook.toml"

local TRUST <const> = "start Codex CLI here, and trust the hooks under /hooks"
local DEFAULT_TIMEOUT <const> = 600

---@param path string
---@param report luahook.cli.Report
---@return table
local function read(path, report)
  local text = hook.fs.read(path) or ""
  local config, line = toml.decode(text)
  if text:find "\0" then
    report("error", terminal.short(path), "it is saved as UTF-16, which Codex CLI cannot read", "save it as UTF-8")
  elseif line then
    local where = ("%s:%d"):format(terminal.short(path), line)
    report("warning", where, "this does not read as TOML, so the rest of the file was not checked", "mend that line")
  end
  return config
end

---@param hooks_file string
---@return string path Of the config.toml beside it.
local function config_beside(hooks_file) return hook.path.resolve("../config.toml", hooks_file) end

---The first file that has the setting decides.
---@param files luahook.cli.SettingsFile[]
---@param report luahook.cli.Report
local function check_feature(files, report)
  local paths = { "/etc/codex/requirements.toml", "/etc/codex/managed_config.toml" }
  lists.extend(paths, lists.map(files, function(file) return config_beside(file.path) end))
  table.insert(paths, "/etc/codex/config.toml")
  for _, path in ipairs(paths) do
    local config = read(path, report)
    for _, name in ipairs { "hooks", "codex_hooks" } do
      local enabled = toml.get(config, "features", name)
      if enabled == false then
        report("error", terminal.short(path), ("`features.%s` turns every hook off"):format(name), "remove it")
      end
      if enabled ~= nil then return end
    end
  end
end

---What Codex CLI stores when the user trusts a hook: the SHA-256 of its definition, as JSON with sorted keys.
---@param found luahook.cli.Registration
---@param event string
---@return string? hash Nil where sha256sum cannot be run.
local function hash_of(found, event)
  local entry, group = found.entry, found.file.document:get { table.unpack(found.route, 1, 3) }
  local handler = {
    type = "command",
    command = entry.command,
    timeout = entry.timeout or DEFAULT_TIMEOUT,
    async = entry.async == true,
    statusMessage = entry.statusMessage,
  }
  local matcher = found.event and found.event.matched and group.matcher or nil
  local definition = hook.json.encode { event_name = event, matcher = matcher, hooks = { handler } }
  local result = hook.run({ "sha256sum" }, { stdin = definition })
  return result and result.ok and "sha256:" .. result.stdout:match "^%x*" or nil
end

---@param found luahook.cli.Registration
---@param config table The user's.
---@return "trusted"|"new"|"changed"|"disabled"|"unknown"
local function trust_in(found, config)
  local event = found.name:gsub("(%l)(%u)", "%1_%2"):lower()
  local position = (":%s:%d:%d"):format(event, found.route[3] - 1, found.route[5] - 1)
  local state = toml.get(config, "hooks", "state", found.file.path .. position)
    or toml.get(config, "hooks", "state", hook.path.real(found.file.path) .. position)
  if toml.get(state, "enabled") == false then return "disabled" end
  local trusted = toml.get(state, "trusted_hash")
  if not trusted then return "new" end
  local hash = hash_of(found, event)
  if not hash then return "unknown" end
  return hash == trusted and "trusted" or "changed"
end

local FINDINGS <const> = {
  new = { "error", "Codex CLI does not trust the %s hook yet, so it skips it", TRUST },
  changed = { "error", "the %s hook has changed since you trusted it, so Codex CLI skips it", TRUST },
  disabled = { "error", "the %s hook is switched off in Codex CLI", "switch it on under /hooks" },
  unknown = { "warning", "whether Codex CLI still trusts the %s hook was not tested", "install sha256sum" },
}

---@param file luahook.cli.SettingsFile
---@param place luahook.cli.Place
---@param config table
---@param report luahook.cli.Report
local function check_trust(file, place, config, report)
  local entries = registration.of(file, place)
  local states = lists.map(entries, function(found) return trust_in(found, config) end)
  -- That is how every fresh checkout starts, so it does not fail a run of `check` in CI.
  if not lists.any(states, function(state) return state ~= "new" end) then
    local problem = "Codex CLI does not trust these hooks yet, so it skips them"
    return report("warning", terminal.short(file.path), problem, TRUST)
  end
  for index, found in ipairs(entries) do
    local finding = FINDINGS[states[index]]
    if finding then report(finding[1], settings.where(file, found.route), finding[2]:format(found.name), finding[3]) end
  end
end

---@param place luahook.cli.Place
---@param files luahook.cli.SettingsFile[]
---@param ours luahook.cli.SettingsFile[]
---@param report luahook.cli.Report
return function(place, files, ours, report)
  local users_hooks = place.client.settings(place.project).user
  local config = users_hooks and read(config_beside(users_hooks), report) or {}
  check_feature(files, report)
  if read("/etc/codex/requirements.toml", report).allow_managed_hooks_only == true then
    local problem = "`allow_managed_hooks_only` turns off every hook but the administrator's"
    report("error", "/etc/codex/requirements.toml", problem, "ask your administrator to register luahook")
  end
  for _, file in ipairs(ours) do
    if file.scope ~= "user" and toml.get(config, "projects", place.project, "trust_level") == "untrusted" then
      local problem = "Codex CLI does not trust this project, so it skips its hooks"
      report("error", terminal.short(file.path), problem, "set its `trust_level` to `trusted` in your config.toml")
    end
    check_trust(file, place, config, report)
  end
end
