-- Loads every handler of a directory, and works out which events it must be registered for, with which timeouts.

local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local manifests = require "luahook.cli.packs.manifest"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local rehearse = require "luahook.cli.rehearsal"
local system = require "luahook.native.system"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"

local ALWAYS <const> = lists.set(registration.ALWAYS)
local USUAL_TIMEOUT <const>, LONGEST_TIMEOUT <const> = 60, 24 * 3600
local MARGIN <const> = 2 -- what `run` keeps back for answering

---One registration that the directory needs.
---@class luahook.cli.Need
---@field event luahook.cli.Event
---@field async boolean
---@field handlers luahook.cli.Line[] Empty for an event that is registered only in case.
---@field seconds number The sum of their limits.
---@field least integer The seconds that cover their limits.
---@field timeout integer The seconds to register.
---@field matcher string? Only for the files that FileChanged must watch.

---@class luahook.cli.Survey
---@field needs luahook.cli.Need[]
---@field strays { name: string, stray: string }[] Handlers that are named after no event.
---@field faults luahook.cli.Line[] Of the directory as a whole.
---@field config table Its luahook.json.
---@field unloaded table<string, luahook.cli.Line[]>? The packs' handlers by event, where only their names are read.

---@param directory string
---@return table<string, string> packs Their folders, by name.
local function packs_in(directory)
  local packs = {}
  for name in pairs(files.list(directory .. "/packs") or {}) do
    if not name:find "^%." then packs[name] = directory .. "/packs/" .. name end
  end
  return packs
end

---The events that may have handlers. Only loading tells for sure, as a pack may be disabled.
---@param directory string
---@param below string "" or "/async".
---@param strays table[]
---@return table<string, true>
local function candidates(directory, below, strays)
  local names, packs = {}, packs_in(directory)
  local function add(folder, label)
    for _, entry in ipairs(system.layout(folder .. below) or {}) do
      if entry.stray then strays[#strays + 1] = { name = entry.name, stray = label .. entry.stray } end
      if not entry.stray then names[tables.event(entry.name).name] = true end
    end
  end
  add(directory, "")
  for _, name in ipairs(lists.keys(packs)) do
    add(packs[name], "packs/" .. name .. "/")
  end
  return names
end

---@param settings any A handler's keys, luahook.json, or a pack's record in it.
---@return number?
local function seconds_in(settings)
  local limits = type(settings) == "table" and settings.limits
  return type(limits) == "table" and tonumber(limits.seconds) or nil
end

---The sum of the handlers' limits, where a pack's limit covers the whole pack.
---@param need luahook.cli.Need
---@param config table
---@return number
local function seconds_for(need, config)
  local usual, total, counted = seconds_in(config) or need.event.seconds, 0, {}
  for _, line in ipairs(need.handlers) do
    local pack = line.handler:match "^packs/([^/]+)"
    if not pack then
      total = total + (seconds_in(line.keys) or usual)
    elseif not counted[pack] then
      counted[pack], total = true, total + (seconds_in((config.packs or {})[pack]) or usual)
    end
  end
  return total
end

---@param directory string
---@param config table
---@return table<string, luahook.cli.Line[]> handlers By event, with "async/" before it for those in the background.
local function named_in_packs(directory, config)
  local handlers, disabled = {}, hook.json.encode { disabled = config.disabled }
  for name, folder in pairs(packs_in(directory)) do
    for _, path in ipairs(places.lua_files(folder)) do
      local handler, event, async = ("packs/%s/%s"):format(name, path), tables.event_of(path)
      if event and not system.disables(disabled, handler) then
        local key = (async and "async/" or "") .. event.name
        handlers[key] = lists.extend(handlers[key] or {}, { { handler = handler } })
      end
    end
  end
  return handlers
end

---Registering WorktreeCreate replaces what the client would do, so a pack gets it only with the grant to answer it.
---@param line luahook.cli.Line
---@param need luahook.cli.Need
---@param config table
---@return boolean
local function may_register(line, need, config)
  local pack = need.event.refusal == "exit" and line.handler:match "^packs/([^/]+)"
  return not pack or manifests.may_reply(((config.packs or {})[pack] or {}).grants, "worktreePath")
end

---@param survey luahook.cli.Survey
---@param rehearsal luahook.cli.Rehearsal
---@param need luahook.cli.Need
local function load_handlers(survey, rehearsal, need)
  local event = hook.json.encode(rehearsal:complete { hook_event_name = need.event.name })
  local options = { async = need.async, load_only = true, no_packs = survey.unloaded ~= nil, timeout = USUAL_TIMEOUT }
  local lines, unloaded = rehearsal:run(event, options).lines, survey.unloaded or {}
  lists.extend(lines, unloaded[(need.async and "async/" or "") .. need.event.name] or {})
  if need.event.borrows_guards and not need.async then lists.extend(lines, unloaded.PreToolUse or {}) end
  for _, line in ipairs(lines) do
    if not line.handler or line.handler == "luahook.json" then
      table.insert(survey.faults, line)
    elseif may_register(line, need, survey.config) then
      table.insert(need.handlers, line)
    end
  end
end

---The client watches only the files that a matcher names. It runs the same entry once, whatever groups hold it.
---A pack has files watched only through `watchPaths`, which takes a grant.
---@param need luahook.cli.Need
---@return luahook.cli.Need?
local function watching(need)
  local names = lists.map(need.handlers, function(line)
    local matcher = not line.handler:find "^packs/" and line.keys and line.keys.matcher
    return matcher and matcher:find "^[%w_.|-]+$" and matcher
  end)
  if need.event.name ~= "FileChanged" or not names[1] then return nil end
  return setmetatable({ matcher = table.concat(lists.keys(lists.set(names)), "|") }, { __index = need })
end

---@param survey luahook.cli.Survey
---@param rehearsal luahook.cli.Rehearsal
---@param async boolean
local function add_needs(survey, rehearsal, async)
  local used = candidates(rehearsal.place.directory, async and "/async" or "", survey.strays)
  for _, event in ipairs(tables.events()) do
    local need = { event = event, async = async, handlers = {} }
    if used[event.name] or event.borrows_guards and used.PreToolUse and not async then
      load_handlers(survey, rehearsal, need)
    end
    if need.handlers[1] or ALWAYS[event.name] and not async then
      need.seconds = seconds_for(need, survey.config)
      need.least = math.ceil(math.min(need.seconds + MARGIN, LONGEST_TIMEOUT))
      need.timeout = math.max(need.least, math.ceil(event.timeout or USUAL_TIMEOUT))
      lists.extend(survey.needs, { need, watching(need) })
    end
  end
end

---Runs the top level of each handler's file, and no handler.
---@param place luahook.cli.Place
---@param spare_packs boolean? Load nothing of a pack, and go by the names of its files.
---@return luahook.cli.Survey
return function(place, spare_packs)
  local layout = terminal.must(system.layout(place.directory))
  local survey = { needs = {}, strays = {}, faults = {}, config = layout.config or {} }
  survey.faults[1] = layout.config_problem and { handler = "luahook.json", failure = layout.config_problem }
  survey.unloaded = spare_packs and named_in_packs(place.directory, survey.config) or nil
  local rehearsal <close> = rehearse(place)
  add_needs(survey, rehearsal, false)
  add_needs(survey, rehearsal, true)
  return survey
end
