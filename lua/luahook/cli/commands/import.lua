local command_line = require "luahook.cli.command_line"
local consent = require "luahook.cli.packs.consent"
local edit = require "luahook.cli.edit"
local entries = require "luahook.cli.import.entries"
local handler_file = require "luahook.cli.import.handler_file"
local lists = require "luahook.lists"
local make_plan = require "luahook.cli.import.plan"
local places = require "luahook.cli.place"
local registration = require "luahook.cli.registration"
local settings = require "luahook.cli.settings"
local setup = require "luahook.cli.setup"
local survey = require "luahook.cli.survey"
local terminal = require "luahook.cli.terminal"

-- A personal hook's command may hold a token.
local PRIVATE <const> = tonumber("600", 8)

---@param found luahook.cli.import.Entry
local function show_entry(found)
  local matcher = type(found.matcher) == "string" and found.matcher ~= "" and " " .. found.matcher or ""
  local where = settings.where(found.file, found.route)
  terminal.say("  %s  %s%s: %s", where, found.name, matcher, entries.summary(found.entry))
end

---@param plan luahook.cli.import.Plan
local function show(plan)
  if plan.moves[1] then terminal.say "To move:" end
  for _, move in ipairs(plan.moves) do
    for _, found in ipairs(move.entries) do
      show_entry(found)
    end
    terminal.say("    to %s", terminal.short(move.path))
  end
  if plan.left[1] then terminal.say "To leave in the settings:" end
  for _, found in ipairs(plan.left) do
    show_entry(found)
    terminal.say("    %s", found.obstacle)
  end
  if plan.moves[1] and plan.file.scope == "shared" then
    terminal.say "Commit the new files with the settings. Everyone who uses those will need luahook on PATH."
  end
end

---@param moves luahook.cli.import.Move[]
local function write_handlers(moves)
  for _, move in ipairs(moves) do
    local is_personal = handler_file.is_personal(move.origins)
    local mode = (is_personal or move.origins[1].scope == "user") and PRIVATE or nil
    if not move.exists and not edit.create(move.path, handler_file.source(move.origins), mode) then
      terminal.fail("%s has appeared meanwhile; run this again", terminal.short(move.path))
    end
    if is_personal then registration.exclude_from_git(move.path, handler_file.PERSONAL) end
  end
end

---@param found luahook.cli.import.Entry
---@return string
local function identity(found)
  return found.file.path .. "\0" .. entries.key(found.name, found.entry) .. "\0" .. (found.matcher or "")
end

---@param place luahook.cli.Place
---@param moves luahook.cli.import.Move[]
local function remove_entries(place, moves)
  local moved, paths = {}, {}
  for _, move in ipairs(moves) do
    for _, found in ipairs(move.entries) do
      moved[identity(found)], paths[found.file.path] = true, found.file
    end
  end
  for _, path in ipairs(lists.keys(paths)) do
    local file = paths[path]
    registration.remove_entries(file, place.client, function()
      local function route_if_moved(found) return not found.obstacle and moved[identity(found)] and found.route end
      return lists.map(entries.of(file, place), route_if_moved)
    end)
  end
end

---@param options table<string, any>
local function run(options)
  local scope = command_line.one_of(options, { "local", "shared", "user" })
  local place = places.intended(options)
  local plan = make_plan(place, lists.set(scope and { scope } or { "local", "shared" }))
  show(plan)
  if not plan.moves[1] then
    return terminal.say(plan.left[1] and "No hook was moved." or "There is no hook to import.")
  end
  registration.expect_usable(plan.file, place)
  consent.ask(("Move %s?"):format(terminal.count(#plan.moves, "hook")), options)

  -- The entries go last, so that a session which is running is never without its hooks.
  local _ <close> = edit.lock(place.directory)
  write_handlers(plan.moves)
  setup.register(plan.file, place, survey(place).needs)
  remove_entries(place, plan.moves)
  terminal.say("Moved %s. `luahook uninstall` puts back what was moved.", terminal.count(#plan.moves, "hook"))
end

---@type luahook.cli.Command
return {
  summary = "Move your existing hooks behind luahook, unchanged",
  description = [[
Gives each command hook in this project's Claude Code settings a handler that runs it, and takes its entry out. The
hooks run as before, but one that crashes, hangs or prints a wrong value no longer lets a call through. It first shows
what it would move and what it must leave, and asks. `luahook uninstall` puts the entries back.]],
  options = {
    { name = "local", help = "Take only the hooks in your local settings" },
    { name = "shared", help = "Take only the hooks in the settings that the team commits" },
    { name = "user", help = "Move the hooks in your settings for all projects to ~/.claude/luahook" },
    { name = "dir", value = "DIR", help = "Use this scripts directory" },
    { name = "yes", short = "y", help = "Do not ask" },
  },
  example = "luahook import\nluahook import --user --yes",
  run = run,
}
