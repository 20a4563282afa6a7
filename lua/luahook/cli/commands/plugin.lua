local documents = require "luahook.cli.document"
local edit = require "luahook.cli.edit"
local handler_files = require "luahook.cli.import.handler_file"
local hook = require "luahook"
local hooks = require "luahook.cli.plugin.hooks"
local inventories = require "luahook.cli.inventory"
local launcher = require "luahook.cli.plugin.launcher"
local lists = require "luahook.lists"
local manifests = require "luahook.cli.packs.manifest"
local places = require "luahook.cli.place"
local runtime = require "luahook.cli.plugin.runtime"
local stage = require "luahook.cli.staging"
local survey = require "luahook.cli.survey"
local terminal = require "luahook.cli.terminal"
local trees = require "luahook.cli.tree"

local MANIFEST <const> = ".claude-plugin/plugin.json"
local HOOK_FILES <const> = { hooks.MAIN, hooks.NEWER }
local ATTRIBUTES <const> = "* text=auto eol=lf\nruntime/luahook-* binary\n"

---@param directory string
---@param out string
local function expect_room(directory, out)
  local real, scripts = hook.path.real(directory), hook.path.real(out .. "/" .. launcher.SCRIPTS)
  if real ~= scripts and (hook.path.inside(real, scripts) or hook.path.inside(scripts, real)) then
    terminal.fail("%s and %s must not hold one another", terminal.short(directory), terminal.short(scripts))
  end
  local function is_ours(name) return (hook.fs.read(out .. "/" .. name) or ""):find(launcher.FUNCTION, 1, true) end
  if is_ours(launcher.PATH) or is_ours(hooks.MAIN) then return end
  for _, path in ipairs { scripts, out .. "/" .. launcher.PATH } do
    if path ~= real and hook.fs.stat(path) then
      terminal.fail("%s is already there, and `luahook plugin` did not write it", terminal.short(path))
    end
  end
end

---A plugin goes to other people, so it is not built from a directory that would fail for them.
---@param place luahook.cli.Place
---@param left_out string[] Handlers that the plugin will not have.
---@return luahook.cli.Survey
local function sound_survey(place, left_out)
  local found, first = survey(place), nil
  local handlers = require "luahook.cli.check.scripts"(
    found,
    place,
    {},
    function(level, where, problem, fix)
      first = first or level == "error" and ("%s: %s; %s"):format(where, problem, fix)
    end
  )
  if first then terminal.fail("%s", first) end
  if handlers == 0 then terminal.fail("%s has no handlers", terminal.short(place.directory)) end
  if handlers == #left_out then
    terminal.fail("%s has only imported hooks, and a plugin cannot carry those", terminal.short(place.directory))
  end
  return found
end

---@param path string
---@param text string? Its content, if it exists.
---@param order string[]?
---@return luahook.cli.Document
local function parse(path, text, order)
  local document, problem = documents.parse(text or "", order)
  if document and document:kind {} == "object" then return document end
  return terminal.fail("%s: %s", terminal.short(path), problem or "it must hold a JSON object")
end

---An option beats pack.json, which beats what the manifest says already.
---@param out string
---@param text string? The manifest so far.
---@param options table<string, any>
---@param pack luahook.cli.Manifest|{}
---@return luahook.cli.Document
local function manifest_for(out, text, options, pack)
  local document = parse(out .. "/" .. MANIFEST, text)
  local function set(key, given, default)
    if given or not document:kind { key } then document:set({ key }, given or default) end
  end
  local function kebab(words) return (words:lower():gsub("[^%w]+", "-"):gsub("^%-", ""):gsub("%-$", "")) end
  set("name", options.name, kebab(pack.name or out:match "[^/]*$"))
  local name = tostring(document:get { "name" })
  if not manifests.is_plain(name) or name ~= kebab(name) then
    terminal.fail("`%s` cannot name a plugin; give --name with lower-case letters, digits and `-`", name)
  end
  set("version", options.version or pack.version, "0.1.0")
  set("description", options.description or pack.description, ("The hooks of %s"):format(name))
  set("author", options.author and { name = options.author }, { name = ("The %s authors"):format(name) })
  hooks.name_in(document)
  return document
end

---@param text string? What the plugin's .gitattributes says already.
---@return string text With our lines.
local function with_attributes(text)
  text = text or ""
  if text:gsub("\r", ""):find(ATTRIBUTES, 1, true) then return text end
  return ATTRIBUTES .. text
end

---@param out string
---@param place luahook.cli.Place
---@param needs luahook.cli.Need[]
---@return string[] events Those that were registered.
local function register(out, place, needs)
  local all = {}
  for _, file in ipairs(HOOK_FILES) do
    local path, events = out .. "/" .. file, {}
    edit.file(path, function(text)
      local document = parse(path, text, hooks.ORDER)
      events = hooks.register(document, place, needs, file)
      return document.text
    end)
    lists.extend(all, events)
  end
  return all
end

---@param options table<string, any>
---@param operands string[]
local function run(options, operands)
  if operands[1] == "" or operands[2] == "" then terminal.misuse "DIR or OUT is empty" end
  local place, out = places.existing { dir = operands[1] }, hook.path.resolve(operands[2])
  local target = out .. "/" .. launcher.SCRIPTS
  expect_room(place.directory, out)
  local is_in_place = places.same(place.directory, target)
  -- An imported hook runs a command that other projects lack, and one from the local settings is private.
  local imported = is_in_place and {} or handler_files.paths(place.directory)
  local is_imported = lists.set(imported)
  local scripts = trees.read(place.directory, function(path) return is_imported[path] or path:find "_spec%.lua$" end)
  local pack = scripts["pack.json"] and terminal.must(manifests.of(scripts)) or {}
  local manifest_path = out .. "/" .. MANIFEST
  local name = manifest_for(out, hook.fs.read(manifest_path), options, pack):get { "name" }
  for _, file in ipairs(HOOK_FILES) do
    local path = out .. "/" .. file
    parse(path, (hook.fs.read(path))) -- so that a broken one stops the command before anything is written
  end
  local binaries, found = runtime.files(options.binaries, options.binary), sound_survey(place, imported)
  local _ <close> = edit.lock(out)
  local script = launcher.script(name, found.config.on_error)
  trees.write({ [launcher.PATH] = { content = script } }, out) -- first, as it marks scripts/ as ours
  if not is_in_place then
    local staging <close> = stage(target, scripts, inventories.read(out))
    staging:swap()
    trees.write({ [inventories.NAME] = { content = inventories.describe(scripts) } }, out)
  end
  if imported[1] then found = survey(places.existing { dir = target }) end
  local events = register(out, place, found.needs)
  edit.file(manifest_path, function(text) return manifest_for(out, text, options, pack).text end)
  edit.file(out .. "/.gitattributes", with_attributes)
  terminal.say("Wrote the plugin %s to %s", name, terminal.short(out))
  terminal.say("Events:   %s", table.concat(events, ", "))
  runtime.write(binaries, out .. "/runtime")
  for _, path in ipairs(imported) do
    terminal.say("Left out %s, as an imported hook belongs to this project", path)
  end
  terminal.say("To try it, run: claude --plugin-dir %s", hook.shell.quote(operands[2]))
end

---@type luahook.cli.Command
return {
  summary = "Make a Claude Code plugin of a scripts directory",
  operands = "DIR OUT",
  description = [[
Writes a plugin that needs neither luahook nor Lua where it is installed: a manifest, its hooks, the scripts, and
this luahook with its licence notices. Dot files, specs and imported hooks are left out.

Run it again after any change. It replaces OUT/scripts, unless that is DIR, and keeps what else you have added. If you
have changed OUT/scripts itself, the old folder is kept in OUT/.luahook-saved.]],
  options = {
    { name = "name", value = "NAME", help = "The plugin's name; default: that of OUT" },
    { name = "version", value = "VERSION", help = "Its version; default: 0.1.0" },
    { name = "description", value = "TEXT", help = "What it does" },
    { name = "author", value = "NAME", help = "Who made it" },
    { name = "binaries", value = "FOLDER", help = "Take the binaries of a release, such as dist/, for every platform" },
    {
      name = "binary",
      value = "PLATFORM=FILE",
      repeats = true,
      help = "Add a luahook for another platform, such as Darwin-arm64",
    },
  },
  example = "luahook plugin .claude/luahook ../team-hooks --author 'Platform team'",
  run = run,
}
