local edit = require "luahook.cli.edit"
local files = require "luahook.native.files"
local hook = require "luahook"
local installed = require "luahook.cli.packs.installed"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local session = require "luahook.cli.session"
local setup = require "luahook.cli.setup"
local survey = require "luahook.cli.survey"
local system = require "luahook.native.system"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"
local without_bom = require "luahook.without_bom"

local recipes <const> = require("luahook.cli.recipes").all()

---How a recipe's files compare with a directory. Each list holds paths below it.
---@class luahook.cli.Presence
---@field missing string[]
---@field present string[]
---@field different string[] Those of `present` that hold something else.

---@param path string
---@return string key The same for each spelling of a handler's event.
local function identity(path)
  local event, async = tables.event_of(path)
  return event and ("%s %s %s"):format(async, event.name, path:match "[^/]*$") or path
end

---@param path string
---@return string text As it would be if no editor or checkout had changed its line endings.
local function plain_text(path) return (without_bom(hook.fs.read(path) or ""):gsub("\r\n", "\n")) end

---@param recipe luahook.cli.Recipe
---@param directory string
---@return luahook.cli.Presence
local function compare(recipe, directory)
  local spellings, presence = {}, { missing = {}, present = {}, different = {} }
  for _, path in ipairs(places.lua_files(directory)) do
    spellings[identity(path)] = path
  end
  for _, own_path in ipairs(lists.keys(recipe.files)) do
    local path = spellings[identity(own_path)] or own_path
    local copied_by_hand = own_path:gsub("/[^/]*$", ".lua")
    if plain_text(directory .. "/" .. copied_by_hand) == recipe.files[own_path] then path = copied_by_hand end
    local is_there = files.entry(directory .. "/" .. path) ~= nil
    table.insert(is_there and presence.present or presence.missing, path)
    local differs = is_there and plain_text(directory .. "/" .. path) ~= recipe.files[own_path]
    if differs then table.insert(presence.different, path) end
  end
  return presence
end

---@param directory string
local function list(directory)
  for _, is_starter in ipairs { false, true } do
    terminal.say(is_starter and "\nStarters, which `luahook init` lays down in a new directory:" or "Recipes:")
    for _, name in ipairs(lists.keys(recipes)) do
      if recipes[name].is_starter == is_starter then
        local mark = compare(recipes[name], directory).missing[1] and " " or "*"
        terminal.say("%s %-15s %s", mark, name, recipes[name].summary)
      end
    end
  end
  terminal.say("\nA * marks what %s has. Add others with `luahook use NAME...`.", terminal.short(directory))
end

---@param names string[]
---@return luahook.cli.Recipe[]
local function recipes_named(names)
  local chosen = {}
  for _, name in ipairs(names) do
    if not recipes[name:lower()] then
      local suggestion = terminal.suggest(name, lists.keys(recipes))
      terminal.misuse(
        "there is no recipe `%s`%s",
        name,
        suggestion == "" and "; `luahook use` lists them" or suggestion
      )
    end
    chosen[name:lower()] = true
  end
  return lists.map(lists.keys(chosen), function(name) return recipes[name] end)
end

---A recipe that is whole may have been edited. But its other files would not work beside a stranger of the same name.
---@param recipe luahook.cli.Recipe
---@param directory string
local function expect_room(recipe, directory)
  local presence = compare(recipe, directory)
  if presence.missing[1] and presence.different[1] then
    local path = terminal.short(directory .. "/" .. presence.different[1])
    terminal.fail(
      "%s needs the name %s, and that file holds something else; rename it. Nothing was changed",
      recipe.name,
      path
    )
  end
end

---@param recipe luahook.cli.Recipe
---@param place luahook.cli.Place
local function add_files(recipe, place)
  local presence = compare(recipe, place.directory)
  if not presence.missing[1] then terminal.say("%s is there already", recipe.name) end
  for _, path in ipairs(presence.different) do
    terminal.say("Kept %s, which differs from the recipe", terminal.short(place.directory .. "/" .. path))
  end
  -- Modules go first, so that a running session never loads a handler without them.
  for _, is_handler in ipairs { false, true } do
    for _, path in ipairs(presence.missing) do
      local full = place.directory .. "/" .. path
      if (tables.event_of(path) ~= nil) == is_handler and edit.create(full, recipe.files[path]) then
        terminal.say("Wrote %s", terminal.short(full))
      end
    end
  end

  local disabled = hook.json.encode { disabled = installed.config(place).disabled }
  for _, path in ipairs(lists.keys(recipe.files)) do
    if tables.event_of(path) and system.disables(disabled, path) then
      terminal.say("%s will not run while `disabled` in luahook.json covers it", path)
    end
  end
end

---@param recipe luahook.cli.Recipe
---@param place luahook.cli.Place
local function add_options(recipe, place)
  for _, name in ipairs(lists.keys(recipe.options)) do
    local added = installed.edit_config(place, function(document)
      if not document:kind { "options", name } then document:set({ "options", name }, recipe.options[name]) end
    end)
    if added then terminal.say("Added the option `%s` to %s/luahook.json", name, terminal.short(place.directory)) end
  end
end

---@param options table<string, any>
---@param operands string[]
local function run(options, operands)
  local place = places.intended(options)
  if not operands[1] then return list(place.directory) end
  local chosen, file = recipes_named(operands), setup.settings_file(place, options)
  if places.is_pack(place.directory) then terminal.fail("%s is a pack", terminal.short(place.directory)) end

  local _ <close> = edit.lock(place.directory)
  installed.config(place) -- which ends the command if luahook.json is broken
  for _, recipe in ipairs(chosen) do
    expect_room(recipe, place.directory)
  end
  for _, recipe in ipairs(chosen) do
    add_options(recipe, place)
    add_files(recipe, place)
  end

  local is_registered = registration.refresh(place)
  if not is_registered or options.shared or options.client then setup.register(file, place, survey(place).needs) end
  if not is_registered and place.client.after_init then terminal.say("%s", place.client.after_init) end
  session.mention_passed_over(options)
end

---@type luahook.cli.Command
return {
  summary = "List the ready-made recipes, or add some",
  operands = "[NAME...]",
  words = lists.keys(recipes),
  description = [[
Without a name, lists the recipes and the starter scripts that are built into luahook. With names, copies those into
.claude/luahook in this project, adds their options to luahook.json, and registers their events. The copies are yours
to edit. It never overwrites a file or an option.]],
  options = {
    { name = "shared", help = "Register in the settings that the team commits" },
    { name = "user", help = "Use ~/.claude/luahook, and register it for all projects" },
    { name = "dir", value = "DIR", help = "Use this scripts directory" },
    places.options.client,
  },
  example = "luahook use\nluahook use notify format-lint test-gate",
  run = run,
}
