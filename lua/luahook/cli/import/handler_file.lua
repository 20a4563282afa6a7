-- The file that `import` writes for a hook. Its comments hold the entries that it replaces, so that they travel with
-- the scripts directory, and `uninstall` can put them back on any machine.

local entries = require "luahook.cli.import.entries"
local hook = require "luahook"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local tables = require "luahook.native.tables"
local without_bom = require "luahook.without_bom"

---Where an entry stood.
---@class luahook.cli.import.Origin
---@field scope luahook.cli.Scope
---@field event string
---@field group integer
---@field position integer
---@field matcher string?
---@field text string The entry as it was written.
---@field entry table The same, decoded. The handler's file holds only the text.
---@field before string? The text of its group before it, if it was the first there and the group went with it.
---@field after string? The text of that group after its last entry.

---@class luahook.cli.import.HandlerFile
---@field path string
---@field origins luahook.cli.import.Origin[]
---@field is_edited boolean

---@class luahook.cli.import.handler_file
local M = { PERSONAL = "imported-*.local.lua" }

local HEADING <const> = "-- Written by `luahook import`. `luahook uninstall` puts this back into the settings:"
local ORIGIN <const> = "-- imported: "

local CLIENT_TIMEOUT <const> = 600
local LONGEST_NAME <const> = 40

-- High enough to leave the end of a loop to the client and the hook, as it was.
local MAX_BLOCKS <const> = 1000

---@param text string
---@return string literal On one line.
local function literal(text)
  if text:find '"' and not text:find "[%c\\']" then return "'" .. text .. "'" end
  return (("%q"):format(text):gsub("\\\n", "\\n"))
end

---@param matcher string
---@return string regex
local function as_regex(matcher)
  if matcher:find "[^%w_|, -]" then return matcher end
  return "^(" .. matcher:gsub("%s*[|,]%s*", "|"):match "^%s*(.-)%s*$" .. ")$"
end

---@param origins luahook.cli.import.Origin[]
---@return string? matcher One that takes what any of theirs takes; nil for everything.
local function joint_matcher(origins)
  local matchers = {}
  for _, origin in ipairs(origins) do
    if (origin.matcher or "*") == "*" or origin.matcher == "" then return nil end
    matchers[origin.matcher] = true
  end
  matchers = lists.keys(matchers)
  local joined = table.concat(matchers, "|")
  if #matchers == 1 or not joined:find "[^%w_|, -]" or origins[1].event == "FileChanged" then return joined end
  return table.concat(lists.map(matchers, as_regex), "|")
end

---@param origins luahook.cli.import.Origin[] Of one hook.
---@return string[] fields
local function fields_for(origins)
  local entry, event = origins[1].entry, assert(tables.event(origins[1].event))
  local fields = {}
  local function add(template, value) fields[#fields + 1] = value and template:format(value) or nil end
  if entry.args then
    add("%s", table.concat(lists.map(lists.extend({ entry.command }, entry.args), literal), ", "))
  else
    add("shell = %s", literal(entry.command))
  end
  local matcher = event.matched and joint_matcher(origins)
  add("matcher = %s", matcher and literal(matcher))
  add("only_if = %s", entry["if"] and literal(entry["if"]))
  add("limits = { seconds = %g }", entry.timeout or event.timeout or CLIENT_TIMEOUT)
  add("on_error = %s", entry.onFailure == "block" and '"deny"')
  add("max_blocks = %d", event.keeps_going and not entry.async and MAX_BLOCKS)
  return fields
end

---@param origins luahook.cli.import.Origin[] Of one hook.
---@return string
function M.source(origins)
  local lines = { HEADING }
  for _, origin in ipairs(origins) do
    local stored = {}
    for key, value in pairs(origin) do
      if key ~= "entry" then stored[key] = value end
    end
    lines[#lines + 1] = ORIGIN .. hook.json.encode(stored)
  end
  lines[#lines + 1] = 'return require("luahook").script {'
  for _, field in ipairs(fields_for(origins)) do
    lines[#lines + 1] = "  " .. field .. ","
  end
  return table.concat(lines, "\n") .. "\n}\n"
end

---@param origins luahook.cli.import.Origin[] Of one hook.
---@return boolean is_personal Whether only the local settings had it.
function M.is_personal(origins)
  return not lists.any(origins, function(origin) return origin.scope ~= "local" end)
end

---@param event string
---@param entry table
---@return string folder Below the scripts directory.
function M.folder(event, entry) return (entry.async and "async/" or "") .. event end

---@param origins luahook.cli.import.Origin[] Of one hook.
---@param number integer Keeps the order of the settings.
---@return string path Below the scripts directory.
function M.name(origins, number)
  local entry = origins[1].entry
  local command = entries.summary(entry)
  local program = command:match "^%S*/([%w_-]+)%.%a+" or command:match "^%S+%s+%S-([%w_-]+)%.%a+%f[%W]"
  program = program or command:match "^%s*(%S*)":match "([%w_-]+)%W*$" or "hook"
  local folder = M.folder(origins[1].event, entry)
  local suffix = M.is_personal(origins) and ".local" or ""
  return ("%s/imported-%02d-%s%s.lua"):format(folder, number, program:gsub("_", "-"):sub(1, LONGEST_NAME), suffix)
end

---@param json string
---@return luahook.cli.import.Origin? origin Nil where it is damaged.
local function read_origin(json)
  local origin = hook.json.decode(json)
  if type(origin) ~= "table" or type(origin.text) ~= "string" then return nil end
  origin.entry = hook.json.decode(origin.text)
  if type(origin.entry) ~= "table" or type(origin.entry.command) ~= "string" then return nil end
  if origin.before and not hook.json.decode(("%s{}%s"):format(origin.before, origin.after)) then return nil end
  local is_placed = math.type(origin.group) == "integer" and math.type(origin.position) == "integer"
  return is_placed and type(origin.event) == "string" and tables.event(origin.event) and origin or nil
end

---@param directory string
---@return luahook.cli.import.HandlerFile[] files
function M.all(directory)
  return lists.map(places.is_folder(directory) and places.lua_files(directory) or {}, function(name)
    if name:find "^packs/" or ("/" .. name):find "/%." then return nil end
    local path, origins = directory .. "/" .. name, {}
    local text = without_bom(hook.fs.read(path) or ""):gsub("\r\n", "\n")
    for line in text:gmatch "[^\n]+" do
      if line:sub(1, #ORIGIN) == ORIGIN then origins[#origins + 1] = read_origin(line:sub(#ORIGIN + 1)) end
    end
    return origins[1] and { path = path, origins = origins, is_edited = text ~= M.source(origins) }
  end)
end

---@param directory string
---@return string[] paths Of the files that `import` wrote, below the directory.
function M.paths(directory)
  return lists.map(M.all(directory), function(file) return hook.path.inside(directory, file.path) end)
end

return M
