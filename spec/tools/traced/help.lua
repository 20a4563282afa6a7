-- Compares the options in each description with the --help of the installed program. A flag that is described as taking a
-- value hides the next word, and the reverse shifts the operands, so either can hide an effect.
local descriptions = require "spec.tools.traced.descriptions"
local support = require "spec.support"
local testing = require "luahook.testing"

local M = {}

-- The others of the system's group are not even asked for help.
local SYSTEM_PROGRAMS =
  " date df free id journalctl lsblk lscpu findmnt man netstat pgrep printenv ps ss uname uptime who "

-- Where the description is right to differ, or the help is written in a way that this reader misreads.
local ACCEPTED = require "spec.tools.traced.accepted"

-- "=" for a value in the next word, "joined" for one after `=`, "?" for one that may be left out, and "" for none.
local function value_after(rest)
  if rest:find "^ ?%[" then return "?" end
  if rest:find "^=" then return "joined" end
  return rest:find "^ ?[<%w{(\"'$@]" and "=" or ""
end

-- Reads the start of a line such as "  -n, --lines=[-]NUM   print the first NUM lines".
local function read_line(line, options)
  local head = line:match "^%s+(%-.*)"
  if not head or #line - #head > 12 then return end
  head = head:gsub("\t.*", ""):gsub("^(%-%w),? +%-%-", "%1, --"):gsub("  .*", ""):gsub("%[no%-%]", "")
  local names, value = {}, ""
  for name, rest in (" " .. head):gsub("[,|] ?%-", "\1 -"):gmatch " (%-%-?%w[%w_-]*)([^\1]*)" do
    if rest:find "^ %a+ %a" or rest:find "^ %u%l+ " then rest = rest:match "^ %u+%f[%A]" or "" end
    names[#names + 1] = name
    local own = value_after(rest)
    if own ~= "" then value = own end
  end
  for _, name in ipairs(names) do
    options[name] = options[name] or value
  end
end

local function options_in_help(project, command)
  local output = project:shell(("timeout 20 unshare --map-root-user --net %s 2>&1"):format(command))
  local options = {}
  for line in output.stdout:gsub("\27%[[%d;]*m", ""):gmatch "[^\n]+" do
    read_line(line, options)
  end
  return options
end

local function differences(description, real)
  local found, listed = {}, {}
  for _, option in ipairs(descriptions.options_of(description)) do
    local given = real[option.name]
    listed[option.name] = true
    local takes_next = option.value ~= "" and option.value ~= "?"
    if takes_next and (given == "" or given == "?") then found[option.name] = "takes no value in the next word" end
    if given == "=" and not takes_next or given == "joined" and option.value == "" then
      found[option.name] = "takes a value"
    end
  end
  for name in pairs((description.syntax or ""):find "abbreviates" and real or {}) do
    for other in pairs(listed[name] and {} or listed) do
      if name:find "^%-%-" and other:sub(1, #name) == name then found[name] = "passes for " .. other end
    end
  end
  return found
end

local function add_subcommands(subjects, title, description)
  for names, subcommand in pairs(description.subcommands or {}) do
    for name in names:gmatch "%S+" do
      local whole = title .. " " .. name
      if not subcommand.subcommands then subjects[whole] = { description = subcommand, help = whole .. " --help" } end
      add_subcommands(subjects, whole, subcommand)
    end
  end
end

local function installed_subjects(project, only)
  local subjects, git_programs = {}, project:git("--exec-path"):gsub("\n", "")
  for name, description in pairs(descriptions.all) do
    local is_wanted = not only or only:find(" " .. name .. " ", 1, true)
    local may_ask = description.group ~= "system" or SYSTEM_PROGRAMS:find(" " .. name .. " ", 1, true)
    if is_wanted and project:read(git_programs .. "/" .. name) then
      subjects[name] = { description = description, help = name:gsub("^git%-", "git ") .. " -h" }
    elseif is_wanted and may_ask and description.group ~= "shell" and io.open("/usr/bin/" .. name) then
      subjects[name] =
        { description = description, help = testing.quote(name) .. (name == "curl" and " --help all" or " --help") }
      if name == "gh" then add_subcommands(subjects, name, description) end
    end
  end
  return subjects
end

-- Gives each difference to `report`. `only` is a list of programs, with a space before and after each.
function M.compare(report, only)
  local project = support.hooks():repository()
  local subjects, titles, compared, programs = installed_subjects(project, only), {}, 0, 0
  for title in pairs(subjects) do
    titles[#titles + 1] = title
  end
  table.sort(titles)
  for _, title in ipairs(titles) do
    local description, real = subjects[title].description, options_in_help(project, subjects[title].help)
    local before = compared
    for _, option in ipairs(descriptions.options_of(description)) do
      compared = compared + (real[option.name] and 1 or 0)
    end
    programs = programs + (compared > before and 1 or 0)
    for name, difference in pairs(differences(description, real)) do
      local is_accepted = (" " .. (ACCEPTED[title] or "") .. " "):find(" " .. name .. " ", 1, true)
      if not is_accepted then report(("%s: %s %s"):format(title, name, difference)) end
    end
  end
  return compared, programs
end

return M
