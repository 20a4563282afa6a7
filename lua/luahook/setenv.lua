-- hook.setenv: variables for the agent's shell, through the file that the client sources before each command.

local arguments = require "luahook.arguments"
local session = require "luahook.native.session"

-- Matches a line that gives NAME a fixed value. Any other line, even one that mentions NAME, is somebody's code.
local OUTDATED = [=[^(?:unset NAME|export NAME=(?:[\w./:,+@%-]++|'[^']*+'|"[^"$`\\]*+"|\\')*+]=]
  .. [=[|export NAME="\$\(printf '%b\.' '[^']*+'\)"; NAME="\$\{NAME%\.\}")\r?$]=]

---@param byte string
---@return string
local function octal(byte) return ("\\0%03o"):format(byte:byte()) end

---One line for any POSIX shell, in valid UTF-8, since the client reads the file as text.
---@param name string
---@param value string
---@return string
local function assignment(name, value)
  if utf8.len(value) and not value:find "%c" then return ("export %s='%s'"):format(name, value:gsub("'", [['\'']])) end
  -- The full stop keeps the shell from dropping line breaks at the end.
  local escaped = value:gsub("[%c'\\\128-\255]", octal)
  return ([[export %s="$(printf '%%b.' '%s')"; %s="${%s%%.}"]]):format(name, escaped, name, name)
end

---@param name string
---@param value string|number|nil Nil unsets the variable.
---@return true? done
---@return string? problem
return function(name, value)
  arguments.expect(name, "string", "the name")
  if not name:find "^[%a_][%w_]*$" then error(("%q is not a variable's name"):format(name), 0) end
  if type(value) == "number" then value = tostring(value) end
  if value ~= nil then arguments.expect(value, "string", "the value of " .. name) end
  if value and value:find("\0", 1, true) then error(("the value of %s holds a NUL byte"):format(name), 0) end
  return session.put_env_line(value and assignment(name, value) or "unset " .. name, (OUTDATED:gsub("NAME", name)))
end
