-- Compares the options in each description with the help of the real program. A flag that is described as taking a value
-- hides the next word, and the reverse shifts the operands, so either can hide an effect. So can an option that is
-- described as plain though its value is a file to write or a program to run.
local descriptions = require "spec.tools.traced.descriptions"
local help_commands = require "spec.tools.traced.help_commands"
local installed = require "spec.tools.traced.installed"
local options_in = require "spec.tools.traced.help_text"
local support = require "spec.support"
local testing = require "luahook.testing"

local M = {}

-- Where the description is right to differ, or the help is written in a way that the reader misreads.
local ACCEPTED = require "spec.tools.traced.accepted"

local among = descriptions.among

-- The full check asks over a thousand times, so it keeps the answers until other programs are fetched.
local function ask(project, command)
  local saved = installed.fetched and ("%s/help/%s"):format(installed.fetched, command:gsub("[^%w.+-]", "_"))
  local text = saved and project:read(saved)
  if text then return text end
  local line = "timeout -s KILL 60 unshare --map-root-user --net sh -c %s 2>&1 | head -c 1000000"
  text = project:shell(line:format(testing.quote(command))).stdout
  if saved then project:write(saved, text) end
  return text
end

local function compare_values(description, real, found)
  for _, option in ipairs(descriptions.options_of(description)) do
    local given = real[option.name] and real[option.name].value
    local takes_next = option.value ~= "" and option.value ~= "?"
    if takes_next and (given == "" or given == "?") then found[option.name] = "takes no value in the next word" end
    if given == "=" and not takes_next or given == "joined" and option.value == "" then
      found[option.name] = "takes a value"
    end
  end
  for name, option in pairs(real) do
    local value = descriptions.value_by_wildcard(description, name)
    if value == "=" and option.value == "" then found[name] = "takes no value in the next word" end
  end
end

local function compare_abbreviations(description, real, found)
  if not among("abbreviates", description.syntax or "") then return end
  local listed = {}
  for _, option in ipairs(descriptions.options_of(description)) do
    listed[option.name] = true
  end
  for name in pairs(real) do
    for other in pairs(listed[name] and {} or listed) do
      if name:find "^%-%-." and other:sub(1, #name) == name then found[name] = "passes for " .. other end
    end
  end
end

local PROGRAM_WORDS = "cmd command prog program executable script shell editor pager"
local FILE_WORDS = "file filename path dir directory folder outfile"
local WRITING_WORDS = "write writes save saves store output dump log create generate export emit"

local function has_word(text, list)
  for word in text:lower():gmatch "%a+" do
    if among(word, list) then return true end
  end
  return false
end

local function compare_meanings(description, real, found)
  for name, option in pairs(real) do
    if option.placeholder ~= "" and descriptions.is_plain(description, name) then
      local names_file = has_word(option.placeholder, FILE_WORDS) or has_word(name, FILE_WORDS)
      if has_word(option.placeholder, PROGRAM_WORDS) then
        found[name] = "may run a program"
      elseif names_file and has_word(option.explanation:sub(1, 60), WRITING_WORDS) then
        found[name] = "may write a file"
      end
    end
  end
end

local function differences(description, real)
  local found = {}
  compare_meanings(description, real, found)
  compare_values(description, real, found)
  compare_abbreviations(description, real, found)
  return found
end

local function add_subcommands(subjects, program, path, description)
  for names, subcommand in pairs(description.subcommands or {}) do
    for name in names:gmatch "%S+" do
      local whole = path .. " " .. name
      if name:find "^%a[%w:-]*$" and (subcommand.all_options ~= "" or among("any-words", subcommand.syntax or "")) then
        local form = help_commands.SUBCOMMANDS[program]:gsub("{}", program)
        local help = form:gsub("<>", whole:sub(2))
        subjects[#subjects + 1] = { title = program .. whole, program = program, description = subcommand, help = help }
      end
      add_subcommands(subjects, program, whole, subcommand)
    end
  end
end

local function help_command(name, description)
  if help_commands.NOT_ASKED[name] then return nil end
  if installed.is_part_of_git(name) then return name:gsub("^git%-", "git ") .. " -h" end
  if installed.has(installed.PATH, name) then
    return ((help_commands.PROGRAMS[name] or "'{}' --help"):gsub("{}", name))
  end
  if description.group == "shell" then return ("bash -c 'help \"%s\"'"):format(name) end
end

local function subjects_of(only)
  local subjects = {}
  for name, description in pairs(descriptions.all) do
    local help = (not only or among(name, only)) and help_command(name, description)
    if help then
      subjects[#subjects + 1] = { title = name, program = name, description = description, help = help }
      if help_commands.SUBCOMMANDS[name] then add_subcommands(subjects, name, "", description) end
    end
  end
  table.sort(subjects, function(a, b) return a.title < b.title end)
  return subjects
end

-- Asked about a subcommand that it lacks, a program shows the help of the command above.
local function is_about(subject, text)
  local name = subject.title:match " (%S+)$"
  if not name then return true end
  local usage = text:match "[Uu][Ss][Aa][Gg][Ee]:?%s*[^\n]*" or text
  local aliases = text:match "[Aa][Ll][Ii][Aa][Ss][EeSs]*:?%s*[^\n]*" or ""
  return among(name, ((usage .. " " .. aliases):gsub("[,|]", " ")))
end

-- An accepted difference of a command holds for its subcommands, and for the other programs of its description.
local function is_accepted(subject, option)
  local path = subject.title:sub(#subject.program + 1)
  while true do
    local accepted = ("%s %s"):format(
      ACCEPTED[subject.program .. path] or "",
      ACCEPTED[descriptions.all[subject.program].name .. path] or ""
    )
    if among(option, accepted) then return true end
    if path == "" then return false end
    path = path:gsub(" %S+$", "")
  end
end

-- Gives each difference to `report`. `only` is a list of programs. Returns how many options were compared, the set of
-- programs whose help could be read, and by command the described options that its help does not show.
function M.compare(report, only)
  local project = support.hooks():repository()
  project.env.PATH, project.env.TMPDIR, project.env.COLUMNS = installed.PATH, project.home, "200"
  project.env.PYTHONPYCACHEPREFIX = project.home .. "/python"
  local compared, programs, unseen = 0, {}, {}
  for _, subject in ipairs(subjects_of(only)) do
    local text = ask(project, subject.help)
    local real = is_about(subject, text) and options_in(text) or {}
    if next(real) then programs[subject.program] = true end
    for _, option in ipairs(next(real) and descriptions.options_of(subject.description) or {}) do
      if real[option.name] then
        compared = compared + 1
      else
        unseen[subject.title] = (unseen[subject.title] or "") .. " " .. option.name
      end
    end
    for name, difference in pairs(differences(subject.description, real)) do
      local quoted = real[name].placeholder .. " " .. real[name].explanation
      if not is_accepted(subject, name) then
        report(("%s: %s %s (%s)"):format(subject.title, name, difference, quoted:gsub("%s+", " "):sub(1, 70)))
      end
    end
  end
  return compared, programs, unseen
end

return M
