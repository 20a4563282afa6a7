-- Findings about the scripts directory itself.

local check_descriptions = require "luahook.cli.check.descriptions"
local files = require "luahook.native.files"
local json = require "luahook.json"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local system = require "luahook.native.system"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"

local LARGEST_SCRIPT <const> = 16 << 20

-- Only for telling a slip from the name of a tool that is not listed.
local TOOLS <const> = lists.keys(require("luahook.native.tools").fields())

---The host words a fault as "cause; remedy" where it knows a remedy.
---@param text string
---@param otherwise string
---@return string problem
---@return string fix
local function split(text, otherwise)
  local problem, fix = text:match "^(.*); (.-)$"
  return problem or text, fix or otherwise
end

---@param name string One of a matcher's exact names.
---@return string? problem
---@return string? fix
local function tool_slip(name)
  if name:find "^mcp__" and not name:find("__", 6, true) then
    return ("`%s` names a server, and matches none of its tools"):format(name), ("write `%s__.*`"):format(name)
  end
  local nearest = name ~= "Task" and system.nearest(name, TOOLS)
  if nearest and nearest ~= name then return ("no tool is called `%s`"):format(name), ("write `%s`"):format(nearest) end
  if name:find " " then return ("no tool is called `%s`"):format(name), "put `|` between names" end
end

---@param matcher string
---@param event luahook.cli.Event
---@param warn fun(problem: string?, fix: string?)
local function check_matcher(matcher, event, warn)
  if not event.matched then return warn(event.name .. " ignores `matcher`", "test the event inside `run`") end
  if event.matched ~= "tool_name" then return end
  if matcher:find "^%a+%([^|]*[ :*/][^|]*%)$" then
    warn("`matcher` sees only the tool's name, and is no permission rule", "use the key `command` or `path`")
  elseif matcher:find "^[%w_|, -]+$" then
    for name in matcher:gmatch "[^|, ][^|,]*" do
      warn(tool_slip(name:match "^.*[^ ]"))
    end
  end
end

---@param keys table
---@param event luahook.cli.Event
---@param warn fun(problem: string?, fix: string?)
local function check_keys(keys, event, warn)
  if keys.matcher and not keys.matcher:find "^%*?$" then check_matcher(keys.matcher, event, warn) end
  local has_tool = event.input:find "tool_input"
  for _, key in ipairs { "command", "effect", "path" } do
    if keys[key] and not (has_tool or key == "path" and event.input:find "%f[%w_]file_path") then
      warn(("it never runs, as %s has nothing for `%s` to match"):format(event.name, key), "take that key out")
    end
  end
  if keys.command and keys.path then
    warn(
      "it never runs, as `command` is for Bash and `path` for the tools that take a file",
      "use `effect` with `path`"
    )
  end
end

---@param line luahook.cli.Line
---@param event luahook.cli.Event?
---@param directory string
---@param report luahook.cli.Report
local function check_handler(line, event, directory, report)
  local name = line.handler or ""
  local where = directory .. "/" .. name
  if line.failure then
    local failure = tostring(line.failure)
    local placed = failure:sub(1, #name) == name and { failure:match("^(:?%d*): (.*)", #name + 1) } or {}
    local fix = "mend the file, or list it under `disabled` in luahook.json"
    report("error", where .. (placed[1] or ""), split(placed[2] or failure, event and fix or "mend it"))
  elseif event and line.keys then
    for warning in (line.printed or ""):gmatch "warning: ([^\n]+)" do
      report("warning", where, split(warning, "mend it"))
    end
    check_keys(line.keys, event, function(problem, fix)
      if problem and fix then report("warning", where, problem, fix) end
    end)
  end
end

---Handlers that are passed over because they lie too deep.
---@param directory string
---@param folder string
---@param report luahook.cli.Report
local function check_folder(directory, folder, report)
  local entries = files.list(folder) or {}
  for _, name in ipairs(lists.keys(entries)) do
    local where = directory .. "/" .. name
    local is_subfolder = entries[name] == "directory" and not name:find "^%."
    local scripts = is_subfolder and places.lua_files(folder .. "/" .. name) or {}
    if lists.any(scripts, function(file) return not file:find "_spec%.lua$" end) then
      report("warning", where, "handlers in a subfolder never run", "move them up, or move modules to lib/")
    end
  end
end

---In another encoding, a name or a pattern with an accent matches nothing, and a text is garbled.
---@param place luahook.cli.Place
---@param report luahook.cli.Report
local function check_encodings(place, report)
  for _, name in ipairs(lists.extend({ "luahook.json", "pack.json" }, places.lua_files(place.directory))) do
    local text = files.read(place.directory .. "/" .. name, LARGEST_SCRIPT) or ""
    local _, position = utf8.len(text)
    -- UTF-16 does not load, which has its own finding.
    if position and not text:find "\0" then
      local line = select(2, text:sub(1, position):gsub("\n", "")) + 1
      local where = ("%s/%s:%d"):format(terminal.short(place.directory), name, line)
      report("warning", where, "it is not UTF-8, so a character on this line is misread", "save it as UTF-8")
    end
  end
end

---@param entries string[]
---@param place luahook.cli.Place
---@param report luahook.cli.Report
local function check_disabled(entries, place, report)
  local paths = entries[1] and places.lua_files(place.directory)
  for _, entry in ipairs(entries) do
    local config = json.encode { disabled = { entry } }
    if not lists.any(paths, function(path) return system.disables(config, path) end) then
      local problem = ("`disabled` has `%s`, which names no handler"):format(entry)
      local fix = "give a handler's path below the directory, or its file's name, in the same letter case"
      report("warning", terminal.short(place.directory) .. "/luahook.json", problem, fix)
    end
  end
end

---@param survey luahook.cli.Survey
---@param place luahook.cli.Place
---@param registered table<string, any> By event. One that is newer than this luahook runs if it is registered.
---@param report luahook.cli.Report
---@return integer handlers
return function(survey, place, registered, report)
  local directory, seen = terminal.short(place.directory), {}
  for _, line in ipairs(survey.faults) do
    check_handler(line, nil, directory, report)
  end
  local loss, has_starter = system.missing_files(place.directory)
  if loss then report(has_starter and "error" or "warning", directory, split(loss, "")) end
  for _, entry in ipairs(survey.strays) do
    local known = registered[entry.name] or registered["async/" .. entry.name]
    if not known or entry.stray:find "; rename" then report("error", directory, split(entry.stray, "")) end
  end
  for _, need in ipairs(survey.needs) do
    for _, line in ipairs(need.handlers) do
      if not seen[line.handler] then check_handler(line, need.event, directory, report) end
      seen[line.handler] = true
    end
  end
  for _, below in ipairs { "", "/async" } do
    for _, name in ipairs(lists.keys(files.list(place.directory .. below) or {})) do
      local folder = below .. "/" .. name
      if tables.event(name) then check_folder(directory .. folder, place.directory .. folder, report) end
    end
  end
  for line in terminal.must(system.layout(place.directory)).text_files:gmatch "[^\n]+" do
    report("warning", directory, split(line, ""))
  end
  check_encodings(place, report)
  check_descriptions(place, report)
  check_disabled(survey.config.disabled or {}, place, report)
  return #lists.keys(seen)
end
