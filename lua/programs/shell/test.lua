-- `test` and `[`. With -v, Bash evaluates a subscript in the name, which can run a command.

local FILE_TESTS <const> = "^%-[bcdefghkLprsStuwxOGN]$"
local COMPARES_FILES <const> = { ["-nt"] = true, ["-ot"] = true, ["-ef"] = true }
local BINARY <const> = " = == != < > -eq -ne -lt -le -gt -ge -nt -ot -ef -a -o ] "

---Whether a word that is known only at run time could turn out to be -v, or could hold it.
---@param command luahook.Command
---@param position integer
---@return boolean
local function may_be_operator(command, position)
  local written, following = command:text(position) or "", command.words[position + 1]
  if not written:find '^"[^"]*"$' and not written:find "^%$[?#]$" or written:find "@" then return true end
  return following ~= nil and not BINARY:find(" " .. following .. " ", 1, true)
end

---@param words string[]
---@param position integer
---@return boolean
local function is_tested_file(words, position)
  local before, after = words[position - 1], words[position + 1]
  if COMPARES_FILES[before] or COMPARES_FILES[after] then return true end
  local starts_test = position == 3 or words[position - 2] == "!"
  return words[position] ~= "]" and (before:find(FILE_TESTS) ~= nil or before == "-a" and starts_test)
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local words = command.words
  for position = 2, #words do
    local word = words[position]
    if word == "-v" or word == "-R" then
      call:unknown("may run a command in a subscript", word)
    elseif (word:find "%z" or command.globs and command.globs[word]) and may_be_operator(command, position) then
      call:add("unknown:word", command:text(position) or word)
    elseif is_tested_file(words, position) then
      call:add("read:names listing", word)
    end
  end
end

return { names = "test [", role = "test", syntax = "any-words single-dash", inspect = inspect }
