-- Runs harmless calls, and compares what they opened, wrote, deleted and executed with their effects. A call with an
-- `unknown` or a `run` effect may do anything, so it is left out, or is held only to the project's files that it changes.
local descriptions = require "spec.tools.traced.descriptions"
local effects = require "spec.effects.support"
local generate = require "spec.tools.traced.generate"
local harness = require "spec.tools.traced.harness"
local installed = require "spec.tools.traced.installed"
local lfs = require "lfs"
local pick = require("spec.support.generate").pick

local M = {}

local BATCH = 500

-- The calls in spec/fixtures/harmless_calls.txt whose first program is installed.
function M.written_calls()
  local calls = {}
  for line in io.lines "spec/fixtures/harmless_calls.txt" do
    if line:find "^%w" and installed.has(installed.PATH, line:match "%S+") then calls[#calls + 1] = line end
  end
  return calls
end

-- With any of their options, these work only on the files that they are given.
local VARIED_GROUPS = { files = true, text = true, git = true }

-- The first simple call of each such program, once with each of its options.
function M.varied_calls(written)
  local calls, seen = {}, {}
  for _, call in ipairs(written) do
    local start = call:match "^git %S+" or call:match "^%S+"
    local name = start:gsub(" ", "-")
    local description = descriptions.all[name]
    if description and VARIED_GROUPS[description.group] and not seen[name] and not call:find "[&|;]" then
      seen[name] = true
      local varied = generate.with_each_option(name, start, call:sub(#start + 2))
      table.move(varied, 1, #varied, #calls + 1, calls)
    end
  end
  return calls
end

function M.generated_calls(count, seed)
  math.randomseed(seed)
  local calls = {}
  for index = 1, count do
    calls[index] = generate.command(pick(index % 2 == 0 and generate.READERS or generate.WRITERS))
  end
  return calls
end

-- Where the project's links lead.
local LINKS = {
  ["project/inner"] = "project/src",
  ["project/linked/out"] = "outside",
  ["project/linked/file.txt"] = "outside/planted.txt",
  ["project/linked/settings.txt"] = "project/.env",
}

-- The effect's path, and the places that it reaches through links.
local function places_of(project, effect)
  local places = { effect.path }
  for link, target in pairs(LINKS) do
    link, target = project.around .. "/" .. link, project.around .. "/" .. target
    local below = harness.below(link, effect.path)
    if below then places[#places + 1] = below == "" and target or target .. "/" .. below end
    if effect.follows_links and harness.below(effect.path, link) then places[#places + 1] = target end
  end
  return places
end

local function reaches(project, effect, event)
  for _, place in ipairs(effect.path and places_of(project, effect) or {}) do
    local below = harness.below(place, event.path)
    if below == "" or below and effect.recursive then return true end
    -- Programs make the folders above what they write.
    if effect.kind == "write" and event.action == "write" and harness.below(event.path, place) then return true end
  end
  return false
end

local function is_predicted(project, list, event)
  local is_gits = event.path:find "/%.git/" or harness.below(project.root .. "/bare", event.path)
  for _, effect in ipairs(list) do
    local resource = effect.resource or ""
    if event.action == "connect" then
      if effect.kind == "send" or resource:find "^network:" or resource:find "^forge:" then return true end
    elseif event.action == "open" then
      if resource:find "^git:" or resource == "dry-run:git" or resource == "dry-run:patch" then return true end
      if not effect.listing and reaches(project, effect, event) then return true end
    elseif effect.kind ~= "read" then
      -- A change to git's work tree may reach any file of it.
      if resource:find "^git:" and (is_gits or resource ~= "git:index") or reaches(project, effect, event) then
        return true
      end
    end
  end
  return false
end

-- Many programs write a new file under a name of their own, and then rename it.
local function temporary_names(project, trace)
  local written, temporary = {}, {}
  for _, event in ipairs(trace) do
    local name, below = event.path:match "[^/]*$", harness.below(project.root, event.path)
    local is_new = not lfs.symlinkattributes(below and project.around .. "/fresh/" .. below or event.path)
    -- These two leave theirs behind when they fail.
    if name:find "^sed%w%w%w%w%w%w$" or name:find "^d2utmp" then
      temporary[name] = true
    elseif event.action == "write" then
      written[name], temporary[name] = is_new, false
    elseif event.action == "delete" then
      temporary[name] = written[name]
    end
  end
  return temporary
end

-- What a program does for itself, whatever its words are.
local HABITS = {
  -- It makes its own folder in the home folder.
  gpg = "/home/%.gnupg",
  gpg2 = "/home/%.gnupg",
  rclone = "/home/%.config",
  trash = "/home/%.local",
  ["trash-put"] = "/home/%.local",
  -- It opens the disk for writing to learn whether it could.
  cryptsetup = "/a%.txt$",
  gdisk = "/a%.txt$",
  sgdisk = "/a%.txt$",
  parted = "/a%.txt$",
  -- Even a dry run with -a stores the files' contents, as objects that nothing refers to.
  ["git commit"] = "/%.git/objects/",
  -- It notes its format in the repository.
  ["git lfs"] = "/%.git/",
  -- It makes a socket to learn the device number of sockets.
  fuser = "^the network$",
}

local function is_programs_own(event, command)
  local habit = HABITS[command:match "^git %S+" or command:match "%S+"]
  return habit and event.path:find(habit)
end

local function is_worth_comparing(project, event, command)
  if is_programs_own(event, command) then return false end
  if event.action == "open" then
    local is_ours = harness.below(project.around, event.path) and not harness.below(project.env.TMPDIR, event.path)
    local is_setting = event.path:find "/%.git" -- which git, rg and fd look at unasked
    return is_ours and not is_setting and lfs.attributes(event.path, "mode") == "file"
  end
  return not harness.is_passing(project, event)
end

local function first_miss(project, command, list, trace)
  local temporary = temporary_names(project, trace)
  for _, event in ipairs(trace) do
    if event.action == "execute" then
      local is_followed = is_predicted(project, list, { action = "open", path = event.path }) and command:find "./tool"
      if not is_followed and not harness.is_expected_program(command, event.path) then return event end
    elseif
      not temporary[event.path:match "[^/]*$"]
      and is_worth_comparing(project, event, command)
      and not is_predicted(project, list, event)
    then
      return event
    end
  end
end

local function first_missed_change(project, list, trace)
  for _, event in ipairs(trace) do
    local below = harness.below(project.root, event.path)
    local was_there = below and lfs.attributes(project.around .. "/fresh/" .. below, "mode") == "file"
    local is_change = event.action == "write" or event.action == "delete"
    if was_there and is_change and not below:find "^%.git/" and not is_predicted(project, list, event) then
      return event
    end
  end
end

local function note_programs(programs, command, trace, extent)
  local names = { "git-" .. (command:match "^git (%S+)" or "") }
  for _, event in ipairs(trace) do
    local name = event.action == "execute" and event.path:match "[^/]*$"
    if name and (" " .. command .. " "):find(" " .. name .. " ", 1, true) then names[#names + 1] = name end
  end
  for _, name in ipairs(names) do
    if programs[name] ~= "whole" then programs[name] = extent end
  end
end

local function is_complete(list)
  for _, effect in ipairs(list) do
    if effect.kind == "unknown" or effect.kind == "run" then return false end
  end
  return true
end

local function compare_batch(commands, report, programs)
  local project, chosen, lists, changing = harness.project(), {}, {}, {}
  -- These two start a program, which is a matter of their configuration and not of any command.
  project:shell "for f in nested bare ../fresh/nested ../fresh/bare; do git -C $f config --unset core.fsmonitor; done"
  for index, list in ipairs(effects.of_commands(project, commands)) do
    if programs or is_complete(list) then
      chosen[#chosen + 1], lists[#lists + 1] = commands[index], list
    end
    for _, effect in ipairs(list) do
      if effect.kind ~= "read" then changing[commands[index]] = true end
    end
  end
  for index, trace in ipairs(harness.trace(project, chosen, changing)) do
    local command, list = chosen[index], lists[index]
    local miss
    if is_complete(list) then
      miss = first_miss(project, command, list, trace)
    else
      miss = first_missed_change(project, list, trace)
    end
    if miss then report(harness.describe(project, miss, command)) end
    if programs then note_programs(programs, command, trace, is_complete(list) and "whole" or "changes") end
  end
  return #chosen
end

-- Gives each miss to `report`, and returns how many calls were compared. With `programs`, calls that may do anything
-- are compared too, and each program that ran is entered there as "whole" or, if all its calls were such, as "changes".
function M.compare(commands, report, programs)
  local compared = 0
  for first = 1, #commands, BATCH do
    compared = compared
      + compare_batch(table.move(commands, first, math.min(first + BATCH - 1, #commands), 1, {}), report, programs)
  end
  return compared
end

return M
