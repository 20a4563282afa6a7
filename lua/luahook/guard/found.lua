-- Judges the deletion of what find finds.
local among = require "luahook.guard.among"
local places = require "luahook.guard.places"

---The parts of an expression that pick out nothing in particular.
local TAKES_ALL = " -type -depth -maxdepth -mindepth -xdev -mount -follow -print -print0 -ls -delete -true "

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

---Whether find picks only entries with names that are spelt out, such as __pycache__.
---@param find luahook.Command
local function picks_by_name(find)
  local names = find:values("-name", "-iname")
  for _, name in ipairs(names) do
    if name:find "[*?[\0]" or name:lower() == ".git" then return false end
  end
  local alternatives = 0
  for _, word in ipairs(find.words) do
    if word == "!" or word == "-not" or word == "-printf" or word == "-prune" and find:flag("-o", "-or") then
      return false
    end
    if word == "-o" or word == "-or" then alternatives = alternatives + 1 end
  end
  return #names > alternatives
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

---@param find luahook.Command
---@param call luahook.guard.Call
---@param files_only? boolean They go to a plain rm, which is no worse than rm with a glob.
return function(find, call, files_only)
  if judged[find] == "all" or judged[find] and files_only then return end
  judged[find] = files_only and "files" or "all"
  local starts, filtered, modest = starting_points(find), is_filtered(find), files_only or picks_by_name(find)
  if find.words[#find.words] == "\0" and find.parent then starts[#starts + 1] = "\0" end -- xargs may add anything.
  for _, start in ipairs(starts) do
    local place = places.of(find, start)
    if filtered then place.kind = narrowed(place, modest) end
    call:check("deletion", "delete", place)
    call:touch(find, "write", start, true)
  end
end
