-- find lists what lies below its starting points, and may delete it or give it to a command.
local among = require "luahook.among"

---The parts of an expression that leave nothing out that matters.
local TAKES_ALL <const> = " -type -depth -maxdepth -mindepth -xdev -mount -follow -print -print0 -ls -delete -true "

local ACTIONS <const> = " -delete -exec -execdir -ok -okdir -print -print0 "
local RUNS <const> = " -exec -execdir -ok -okdir "

---@param words string[]
---@return string[] starts
---@return string[] expression Without the commands that it runs.
local function split(words)
  local starts, expression, position = {}, {}, 2
  while words[position] and words[position]:find "^%-[HLPEXsx-]$" do
    position = position + 1
  end
  while words[position] and not words[position]:find "^%-" and words[position] ~= "(" and words[position] ~= "!" do
    starts[#starts + 1] = words[position]
    position = position + 1
  end
  local in_command = false
  for index = position, #words do
    local word = words[index]
    if not in_command then expression[#expression + 1] = word end
    if in_command and (word == ";" or word == "+" and words[index - 1] == "{}") then
      in_command = false
    elseif among(word, RUNS) then
      in_command = true
    end
  end
  return starts[1] and starts or { "." }, expression
end

---The globs of which each path that find acts on matches one, or nil where an alternative has none before it acts.
---@param expression string[]
---@param has_action boolean Without one, what is pruned is printed too.
---@return string[]?
local function names_picked(expression, has_action)
  local names, seen, named, only_prunes = {}, {}, false, false
  for index, word in ipairs(expression) do
    local negated = among(expression[index - 1], " ! -not ")
    if word == "-printf" or word == "(" and negated then
      return nil
    elseif (word == "-name" or word == "-iname") and not negated and expression[index + 2] ~= "-prune" then
      local glob = (expression[index + 1] or ""):gsub("%z", "*")
      if word == "-iname" then
        glob = glob:gsub("%a", function(letter) return "[" .. letter:lower() .. letter:upper() .. "]" end)
      end
      if not seen[glob] then names[#names + 1] = glob end
      seen[glob], named = true, true
    elseif word == "-prune" then
      only_prunes = true
      if among(expression[index + 1], ACTIONS) and expression[index - 2] == "-name" then
        names[#names + 1], named = expression[index - 1], true
      end
    elseif word == "-o" or word == "-or" or word == "," then
      if not (named or only_prunes and has_action) then return nil end
      named, only_prunes = false, false
    elseif among(word, ACTIONS) and not named then
      return nil
    end
  end
  return named and names or nil
end

---@param expression string[]
---@return boolean
local function leaves_some_out(expression)
  for _, word in ipairs(expression) do
    if word:find "^%-%l%l" and not among(word, TAKES_ALL) and not among(word, RUNS) then return true end
  end
  return false
end

---Whether each path that find acts on has passed every test, with no alternative and no negation.
---@param expression string[]
---@return boolean
local function all_tests_hold(expression)
  for _, word in ipairs(expression) do
    if among(word, " -o -or -not ! , ") then return false end
  end
  return true
end

---@param expression string[]
---@return boolean
local function tests_type_before_acting(expression)
  for _, word in ipairs(expression) do
    if word == "-type" or among(word, ACTIONS) then return word == "-type" end
  end
  return false
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local starts, expression = split(command.words)
  local has_action = command:flag("-delete", "-exec", "-execdir", "-ok", "-okdir", "-print", "-print0")
  local fields = { names = names_picked(expression, has_action) }
  -- A program that is given a link opens what it leads to.
  local only_plain = command:values("-type")[1] == "f"
    and all_tests_hold(expression)
    and tests_type_before_acting(expression)
  if not only_plain or command:flag("-L", "-H", "-follow") then fields.follows_links = true end
  if command:flag "-H" then fields.enters_links = "start" end
  if command:flag("-L", "-follow") then fields.enters_links = "all" end
  local deletion = command:flag "-empty" and all_tests_hold(expression) and "delete:empty" or "delete"
  local extent = leaves_some_out(expression) and " partial" or " recursive"
  for _, start in ipairs(starts) do
    call:add("read:names listing" .. extent, start, fields)
    if command:flag "-delete" then call:add(deletion .. extent, start, fields) end
  end
  if command:flag("-L", "-follow") then call:add("unknown:word", "-L") end
end

return {
  names = "find gfind",
  role = "find",
  syntax = "single-dash",
  prints = "paths",
  options = [[-H -L -P -E -X -s -x -d -a -o -and -or -not -exec; -execdir; -ok; -okdir; -name= -iname= -path=
    -ipath= -wholename= -iwholename= -regex= -iregex= -lname= -ilname= -type= -xtype= -maxdepth= -mindepth= -size=
    -perm= -user= -group= -uid= -gid= -inum= -links= -samefile= -newer*= -anewer= -cnewer= -mtime= -atime= -ctime=
    -Btime= -mmin= -amin= -cmin= -Bmin= -used= -fstype= -regextype= -printf= -context= -empty -executable -readable
    -writable -nouser -nogroup -true -false -depth -daystart -follow -mount -xdev -noleaf -prune -quit -print
    -print0 -ls -delete -ignore_readdir_race -warn -nowarn]],
  when = {
    ["-fprint= -fprint0= -fls= -fprintf=="] = "write:replace",
    ["-files0-from="] = "read:use, unknown:word",
  },
  inspect = inspect,
}
