-- Findings about settings files as a whole, and about anybody's entries in them.

local hook = require "luahook"
local lists = require "luahook.lists"
local settings = require "luahook.cli.settings"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

local MOST_REPORTED <const> = 20 -- for one event, as finding a line reads the whole file

local NOUNS <const> = {
  string = "a string",
  number = "a number above zero",
  boolean = "true or false",
  strings = "a list of strings",
  list = "a list",
  object = "an object",
  command = '"command", spelt exactly so',
}

---@alias luahook.cli.Expect fun(value: any, expected: string, what: string, ...: string|integer): boolean

---@param group any
---@param index integer
---@param types table<string, string>
---@param expect luahook.cli.Expect
local function check_group(group, index, types, expect)
  if not expect(group, "object", "each group", index) then return end
  if group.matcher ~= nil then expect(group.matcher, "string", "`matcher`", index, "matcher") end
  if not expect(group.hooks, "list", "a group's `hooks`", index) then return end
  for position, entry in ipairs(group.hooks) do
    if expect(entry, "object", "each entry", index, "hooks", position) then
      for _, key in ipairs(lists.keys(types)) do
        local required = key == "type" or key == "command" and entry.type == "command"
        if entry[key] ~= nil or required then
          expect(entry[key], types[key], "`" .. key .. "`", index, "hooks", position, entry[key] ~= nil and key or nil)
        end
      end
      local is_slip = type(entry.type) == "string" and entry.type ~= "command"
      if is_slip and system.nearest(entry.type, { "command" }) then
        expect(entry.type, "command", "`type`", index, "hooks", position, "type")
      end
    end
  end
end

---@param file luahook.cli.SettingsFile
---@param name string
---@param groups any
---@param client luahook.cli.Client
---@param report luahook.cli.Report
local function check_event(file, name, groups, client, report)
  local loss = client.strict_events[name] and "every hook in this file" or "that hook"
  local left = MOST_REPORTED
  local function expect(value, expected, what, ...)
    if settings.conforms(value, expected) then return true end
    left = left - 1
    if left < 0 then return false end
    local problem = ("a malformed %s entry makes %s drop %s"):format(name, client.title, loss)
    report(
      "error",
      settings.where(file, { "hooks", name, ... }),
      problem,
      ("%s must be %s"):format(what, NOUNS[expected])
    )
    return false
  end
  for index, group in ipairs(expect(groups, "list", "`" .. name .. "`") and groups or {}) do
    check_group(group, index, client.entry_types, expect)
  end
end

---@param file luahook.cli.SettingsFile
---@param client luahook.cli.Client
---@param report luahook.cli.Report
local function check_hooks(file, client, report)
  local hooks, events = file.document:get { "hooks" }, settings.events_of(client)
  if hooks == nil then return end
  if not settings.conforms(hooks, "object") then
    return report("error", settings.where(file, { "hooks" }), "`hooks` is malformed", "it must be an object")
  end
  for _, name in ipairs(lists.keys(hooks)) do
    local meant = not events[name] and system.nearest(name, lists.keys(events))
    if meant then
      report("error", settings.where(file, { "hooks", name }), ("`%s` is not an event"):format(name), "write " .. meant)
    elseif events[name] then
      check_event(file, name, hooks[name], client, report)
    elseif not name:find "^%u" and not (client.hook_options or {})[name] then -- any other may be a newer event
      local problem = ("`%s` is not an event, so its hooks never run"):format(name)
      report("warning", settings.where(file, { "hooks", name }), problem, "remove it, or move them to an event")
    end
  end
end

---The most particular file that has the setting decides.
---@param files luahook.cli.SettingsFile[]
---@param switch luahook.cli.Switch
---@param report luahook.cli.Report
local function check_switch(files, switch, report)
  for _, file in ipairs(files) do
    local value = file.document and file.document:get(switch.route)
    if value == switch.value then
      local problem = ("`%s` turns every hook off"):format(table.concat(switch.route, "."))
      report("error", settings.where(file, switch.route), problem, "remove it")
    end
    if value ~= nil then return end
  end
end

---@param files luahook.cli.SettingsFile[]
---@param client luahook.cli.Client
---@param report luahook.cli.Report
return function(files, client, report)
  for _, file in ipairs(files) do
    if not file.text and hook.fs.stat(file.path .. ".txt") then
      local problem = ("%s passes it over, as its name ends in .txt"):format(client.title)
      report("warning", terminal.short(file.path) .. ".txt", problem, "rename it to " .. file.path:match "[^/]*$")
    end
    if file.document then
      check_hooks(file, client, report)
    else
      report("error", terminal.short(file.path), tostring(file.problem), "mend it, or none of its hooks can run")
    end
  end
  if client.off_switch then check_switch(files, client.off_switch, report) end
end
