-- Judges the deletion of what find finds.
local among = require "luahook.guard.among"
local places = require "luahook.guard.places"

---The parts of an expression that pick out nothing in particular.
local TAKES_ALL = " -type -depth -maxdepth -mindepth -xdev -mount -follow -print -print0 -ls -delete -true "

local ACTIONS = " -delete -exec -execdir -ok -okdir -print -print0 "

---The endings of files that builds and editors leave behind.
local BY_PRODUCTS = " pyc pyo py[co] py[cod] egg-info o class gcda gcno tsbuildinfo orig rej swp ~ "

---These pass on lines of their input as they are: `true` where they may leave some out.
local LINE_FILTERS = { grep = true, egrep = true, head = true, tail = true, sort = false, uniq = false, tee = false }
local MOST_FILTERS <const> = 8

---@type table<luahook.Command, "files"|"all">
local judged = {}

---@param find luahook.Command
---@return string[]
local function starting_points(find)
  local starts = {}
  for index = 2, #find.words do
    local word = find.words[index]
    if not word:find "^%-[HLPEx-]$" then
      if word:find "^[-(!]" then break end
      starts[#starts + 1] = word
    end
  end
  return starts[1] and starts or { "." }
end

---@param name string
local function is_modest_name(name)
  if name:find "[*?[\0]" then return among(name:match "^%*%.?(.*)", BY_PRODUCTS) end
  return name:lower() ~= ".git"
end

---Whether find deletes only entries whose names are spelt out, such as __pycache__, or mark what a build leaves behind.
---Each alternative that deletes needs such a name before it does.
---@param find luahook.Command
local function picks_by_name(find)
  local words, named, only_prunes = find.words, false, false
  local acts = find:flag("-delete", "-exec", "-execdir", "-print", "-print0") -- If not, what is pruned is printed too.
  for index, word in ipairs(words) do
    local negated = among(words[index - 1], " ! -not ")
    if word == "-printf" or word == "(" and negated then
      return false
    elseif word == "-name" or word == "-iname" then
      named = named or not negated and is_modest_name(words[index + 1] or "")
    elseif word == "-prune" then
      only_prunes = true
    elseif word == "-o" or word == "-or" or word == "," then
      if not (named or only_prunes and acts) then return false end
      named, only_prunes = false, false
    elseif among(word, ACTIONS) and not named then
      return false
    end
  end
  return named
end

---@param find luahook.Command
local function is_filtered(find)
  for _, word in ipairs(find.words) do
    if among(word, " -exec -execdir -ok -okdir ") then break end
    if word:find "^%-%l%l" and not among(word, TAKES_ALL) then return true end
  end
  return false
end

---What the kind of a starting point becomes when only some of what lies below it goes.
---@param place luahook.guard.Place
---@param modest boolean
local function narrowed(place, modest)
  if among(place.path, " /tmp /var/tmp /private/tmp ") then return "temporary" end
  if place.kind == "project" then return modest and "inside" or "sweep" end
  return place.kind == "vital" and "outside" or place.kind
end

---@class luahook.guard.found
local found = {}

---@param find luahook.Command
---@param call luahook.guard.Call
---@param files_only? boolean They go to a plain rm, which is no worse than rm with a glob.
---@param thinned? boolean Only some of them get there.
function found.judge(find, call, files_only, thinned)
  if judged[find] == "all" or judged[find] and files_only then return end
  judged[find] = files_only and "files" or "all"
  local starts, filtered = starting_points(find), thinned or is_filtered(find)
  local modest = files_only or picks_by_name(find)
  if find.words[#find.words] == "\0" and find.parent then starts[#starts + 1] = "\0" end -- xargs may add anything.
  for _, start in ipairs(starts) do
    local place = places.of(find, start)
    if filtered then place.kind = narrowed(place, modest) end
    call:check("deletion", "delete", place)
    call:touch(find, "write", start, true)
  end
end

---@param source luahook.Command?
---@return luahook.Command? find
---@return boolean? thinned
local function finder_behind(source)
  local thinned = false
  for _ = 1, MOST_FILTERS do
    if not source or among(source.program, " find gfind ") then return source, thinned end
    local thins = LINE_FILTERS[source.program]
    if thins == nil or source:flag "-o" or source.operands[2] then return nil end
    source, thinned = source.feeder, thinned or thins
  end
end

---Judges what `command` is given by a find: through -exec, xargs, a substitution or `read`.
---@param command luahook.Command
---@param call luahook.guard.Call
---@param files_only boolean
---@return boolean all Whether that is all of its unknown words.
function found.given_to(command, call, files_only)
  local all = true
  for index, word in ipairs(command.words) do
    if word == "\0" then
      local find, thinned = finder_behind(command.sources[index])
      if find then found.judge(find, call, files_only, thinned) end
      all = all and find ~= nil
    end
  end
  return all
end

return found
