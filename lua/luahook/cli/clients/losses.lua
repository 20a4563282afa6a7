-- Findings about what a scripts directory loses with a client other than Claude Code. No handler is run: its source is
-- searched for the fields that it sets.

local dialects = require "luahook.native.dialects"
local hook = require "luahook"
local lists = require "luahook.lists"
local system = require "luahook.native.system"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"

-- Other spellings of what the clients' tables call by a shorthand.
local SHORTHANDS <const> = {
  block = "deny",
  additionalContext = "context",
  updatedInput = "rewrite",
  updatedToolOutput = "rewrite",
  updatedMCPToolOutput = "rewrite",
}

-- These go with a decision, or change nothing.
local NEVER_LOST <const> = lists.set {
  "behavior",
  "decision",
  "exception",
  "message",
  "permissionDecision",
  "permissionDecisionReason",
  "reason",
  "rule",
  "stopReason",
  "suppressOutput",
  "systemMessage",
}

-- The starters use these only where a failed call is no PostToolUse, so a client that lacks them loses nothing.
local FOR_FAILED_CALLS <const> = lists.set { "PostToolUseFailure", "PostToolBatch" }

local CLAUDE_HELPERS <const> = {
  setenv = "gives hooks no env file, so `setenv` fails",
  transcript = "keeps a transcript of its own kind, which `transcript` cannot read",
}

---@param source string
---@param event luahook.cli.Event
---@return string[] fields Those that the source seems to set, by their shorthands.
local function fields_in(source, event)
  local found = {}
  for _, field in ipairs(tables.fields(event.name)) do
    local is_set = source:find("%f[%w_]" .. field.name .. "%s*=[^=]") and not NEVER_LOST[field.name]
    if is_set then found[SHORTHANDS[field.name] or field.name] = true end
  end
  if event.guards_call then
    found.ask = found.ask or source:find "[\"']ask[\"']" or source:find "luahook%.guard"
    found.allow = found.allow or source:find "[\"']allow[\"']"
    found.defer = source:find "[\"']defer[\"']"
  end
  return lists.keys(found)
end

---@param field string
---@param event luahook.cli.Event
---@param client luahook.cli.Client
---@return string? problem Nil where the field has its effect.
local function loss_of(field, event, client)
  local loss, drops_approval = dialects[client.name].fit(event.name, field)
  if drops_approval then return ("with %s, `allow` on %s approves nothing"):format(client.title, event.name) end
  return loss:match "^luahook: ([^\n]*)%."
end

---@param source string
---@param event luahook.cli.Event
---@param client luahook.cli.Client
---@param warn fun(problem: string)
local function check_source(source, event, client, warn)
  for _, field in ipairs(fields_in(source, event)) do
    local loss = loss_of(field, event, client)
    if loss then warn(loss) end
  end
  for _, helper in ipairs(lists.keys(CLAUDE_HELPERS)) do
    if source:find("%." .. helper .. "%f[^%w_]") then warn(client.title .. " " .. CLAUDE_HELPERS[helper]) end
  end
end

---@param path string
---@param library string The folder of its modules.
---@param seen table<string, true>
---@return string source Without comment lines, and with that of the modules which it requires.
local function source_of(path, library, seen)
  if seen[path] then return "" end
  seen[path] = true
  local sources = { ((hook.fs.read(path) or ""):gsub("%f[^\n\0][ \t]*%-%-[^\n]*", "")) }
  for name in sources[1]:gmatch "require[%s(]*[\"']([%w_./-]+)" do
    table.insert(sources, source_of(("%s/%s.lua"):format(library, (name:gsub("%.", "/"))), library, seen))
  end
  return table.concat(sources, "\n")
end

---@param name string Below the scripts directory.
---@param path string
---@return boolean
local function is_starter(name, path) return system.embedded("scripts/")[name] == hook.fs.read(path) end

---@param line luahook.cli.Line
---@param need luahook.cli.Need
---@param place luahook.cli.Place
---@param report luahook.cli.Report
local function check_handler(line, need, place, report)
  local client, path = place.client, ("%s/%s"):format(place.directory, line.handler)
  local function warn(problem)
    report("warning", terminal.short(path), problem, "if that matters, test `event.client` in the handler")
  end
  if not client.event_name(need.event.name) then
    if FOR_FAILED_CALLS[need.event.name] and is_starter(line.handler, path) then return end
    local problem = ("%s has no %s event, so this never runs there"):format(client.title, need.event.name)
    return report("warning", terminal.short(path), problem, "if that matters, move it to an event that it has")
  end
  if need.async and not client.entry_types.async then warn(client.title .. " waits for async/ handlers too") end
  local pack = tostring(line.handler):match "^packs/[^/]+/" or ""
  check_source(source_of(path, place.directory .. "/" .. pack .. "lib", {}), need.event, client, warn)
end

---@param survey luahook.cli.Survey
---@param place luahook.cli.Place
---@param report luahook.cli.Report
return function(survey, place, report)
  for _, need in ipairs(survey.needs) do
    for _, line in ipairs(need.handlers) do
      local borrowed = need.event.borrows_guards and not tostring(line.handler):lower():find "skill"
      if not borrowed then check_handler(line, need, place, report) end
    end
  end
end
