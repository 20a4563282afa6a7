-- Deleting whole folders. The project's own subfolders and temporary folders may go.
local among = require "luahook.guard.among"
local place_of = require("luahook.guard.places").of

local FIND = { find = true, gfind = true }

---The parts of an expression that pick out nothing in particular.
local TAKES_ALL = " -type -depth -maxdepth -mindepth -xdev -mount -follow -print -print0 -ls -delete -true "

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
    if word == "!" or word == "-not" or word == "-prune" and find:flag("-o", "-or") then return false end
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
---@param find luahook.Command
local function narrowed(place, find)
  if among(place.path, " /tmp /var/tmp /private/tmp ") then return "temporary" end
  if place.kind == "project" then return picks_by_name(find) and "inside" or "sweep" end
  return place.kind == "vital" and "outside" or place.kind
end

---Judges the deletion of what `find` finds.
---@param find luahook.Command
---@param call luahook.guard.Call
local function sweep(find, call)
  local starts = starting_points(find)
  if find.words[#find.words] == "\0" and find.parent then starts[#starts + 1] = "\0" end -- xargs may add anything.
  for _, start in ipairs(starts) do
    local place = place_of(find, start)
    if is_filtered(find) then place.kind = narrowed(place, find) end
    call:check("deletion", "delete", place)
    call:touch("write", find:path(start), true)
  end
end

---The find whose results `command` is given, by -exec or through xargs.
---@param command luahook.Command
---@return luahook.Command?
local function finder_of(command)
  local source = command.sources and command.sources[#command.words]
  return source and FIND[source.program] and not source:flag("-printf", "-ls") and source or nil
end

---@type table<string, fun(command: luahook.Command, call: luahook.guard.Call)>
local programs = {}

function programs.rm(command, call)
  local recursive = command.program == "rimraf" or command:flag("-r", "-R", "--recursive")
  local find = finder_of(command)
  for _, word in ipairs(command.operands) do
    if find and word == "\0" then
      sweep(find, call)
    elseif recursive and word ~= "" then
      call:check("deletion", "delete", place_of(command, word))
    end
  end
end
programs.grm, programs.rimraf = programs.rm, programs.rm

function programs.find(command, call)
  if command:flag "-delete" then sweep(command, call) end
end
programs.gfind = programs.find

function programs.rsync(command, call)
  local deletes = command:flag("--delete", "--del", "--delete-before", "--delete-during", "--delete-after")
  local target = command.operands[2] and command.operands[#command.operands]
  if not deletes or not target or command:flag("-n", "--dry-run") then return end
  if not command.operands[1]:find "/%.?$" then target = target .. "/" .. command.operands[1]:match "[^/:]*$" end
  local place = target:find "^[^/]*:" and { path = target, kind = "outside" } or place_of(command, target)
  call:check("deletion", "delete", place)
end

---@param kinds table<string, true>
---@return fun(place: luahook.guard.Place): string?
local function where(kinds)
  return function(place) return kinds[place.kind] and place.path or nil end
end

---@param command luahook.Command
---@param test fun(place: luahook.guard.Place): any
---@return string? path The first operand's that passes the test.
local function any_operand(command, test)
  for _, word in ipairs(command.operands) do
    local place = place_of(command, word)
    if test(place) then return place.path end
  end
end

---@type luahook.guard.Topic
return {
  inspect = function(command, call)
    local inspect = programs[command.program]
    if inspect and not command:flag("--help", "--version") then inspect(command, call) end
  end,
  {
    id = "delete-project",
    verdict = "deny",
    reason = "this would delete the project, its history, the home folder or part of the system. Name the subfolders"
      .. " that should go.",
    delete = where { project = true, vital = true },
  },
  {
    id = "delete-outside",
    verdict = "ask",
    reason = "this deletes a folder outside the project. Keep to the project or a temporary folder, or let the user"
      .. " decide.",
    delete = where { outside = true },
  },
  {
    id = "delete-unknown",
    verdict = "ask",
    reason = "what this deletes is only known at run time. List it first, then delete it by its path.",
    delete = where { unknown = true },
  },
  {
    id = "delete-sweep",
    verdict = "ask",
    reason = "this deletes whatever matches in the whole project, .git included. Start in a subfolder, or list the"
      .. " matches first and delete them by name.",
    delete = where { sweep = true },
  },
  {
    id = "shred",
    verdict = "ask",
    reason = "shredding cannot be undone. Use rm, or let the user decide.",
    command = function(command)
      if command.program ~= "shred" and command.program ~= "srm" then return end
      return any_operand(command, function(place) return place.kind ~= "temporary" end)
    end,
  },
  {
    id = "system-permissions",
    verdict = "deny",
    reason = "changing every owner or mode here breaks the system. Name the files that need it.",
    command = function(command)
      local recursive = command.program:find "^ch" and command:flag("-R", "--recursive")
      return recursive and any_operand(command, where { vital = true })
    end,
  },
}
