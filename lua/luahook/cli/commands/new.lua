local edit = require "luahook.cli.edit"
local files = require "luahook.native.files"
local hook = require "luahook"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local schema = require "luahook.cli.schema"
local session = require "luahook.cli.session"
local tables = require "luahook.native.tables"
local templates = require "luahook.cli.templates"
local terminal = require "luahook.cli.terminal"

---@param operand string
---@return string name
local function handler_name(operand)
  local name = operand:gsub("%.lua$", "")
  if not name:find "^[%w_][%w_.-]*$" or name:lower():find "_spec$" then
    terminal.misuse(
      "NAME is made of letters, digits, `-`, `_` and `.`, and does not end in _spec; `%s` will not do",
      operand
    )
  end
  return name
end

---@param directory string
---@param event luahook.cli.Event
---@return string folder The event's, as the user has spelt it if it is there.
local function folder_for(directory, event)
  for _, name in ipairs(lists.keys(files.list(directory) or {})) do
    local path = directory .. "/" .. name
    if (tables.event(name) or {}).name == event.name and places.is_folder(path) then return path end
  end
  return directory .. "/" .. event.name
end

---@param options table<string, any>
---@param operands string[]
local function run(options, operands)
  local event, name = schema.event(operands[1]), handler_name(operands[2])
  local place = places.existing(options)
  local _ <close> = edit.lock(place.directory)
  local stem = folder_for(place.directory, event) .. "/" .. name
  local handler, spec = templates(event, name)
  local texts = { [stem .. ".lua"] = handler, [stem .. "_spec.lua"] = spec }
  for _, path in ipairs(lists.keys(texts)) do
    if hook.fs.stat(path) then terminal.fail("%s is there already", terminal.short(path)) end
  end
  for _, path in ipairs(lists.keys(texts)) do
    if edit.create(path, texts[path]) then terminal.say("Wrote %s", terminal.short(path)) end
  end
  local is_passed_over = session.mention_passed_over(options)
  if event.refusal == "exit" then
    terminal.say("%s replaces what the agent does itself. When the handler suits you, run `luahook init`.", event.name)
  elseif not registration.refresh(place) and not is_passed_over and not places.is_pack(place.directory) then
    terminal.say "The directory is not registered yet: run `luahook init`."
  end
end

---@type luahook.cli.Command
return {
  summary = "Write a handler and its spec",
  operands = "EVENT NAME",
  words = lists.names(tables.events()),
  description = "Writes EVENT/NAME.lua and EVENT/NAME_spec.lua in the scripts directory, and registers EVENT.",
  options = { places.options.dir },
  example = "luahook new PreToolUse no-publish",
  run = run,
}
