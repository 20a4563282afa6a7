-- `test` and `[`. With -v, Bash evaluates a subscript in the name, which can run a command.

local FILE_TESTS <const> = "^%-[bcdefghkLprsStuwxOGN]$"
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

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local words = command.words
  for position = 2, #words do
    local word = words[position]
    if word == "-v" or word == "-R" then
      call:unknown("may run a command in a subscript", word)
    elseif word:find "%z" and may_be_operator(command, position) or command.globs and command.globs[word] then
      call:add("unknown:word", command:text(position) or word)
    elseif words[position - 1]:find(FILE_TESTS) and word ~= "]" then
      call:add("read:names listing", word)
    end
  end
end

return { names = "test [", syntax = "any-words single-dash", inspect = inspect }
