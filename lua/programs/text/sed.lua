-- A sed script can run commands with `e`, and read and write other files with `r` and `w`, so it is read in full. Whatever
-- this reader is not sure of is unknown.

---@class luahook.describe.SedReader
---@field text string
---@field at integer
---@field call luahook.Inspection

---@param reader luahook.describe.SedReader
---@param pattern string
---@return string? taken
local function take(reader, pattern)
  local taken = reader.text:match("^" .. pattern, reader.at)
  if taken then reader.at = reader.at + #taken end
  return taken
end

---Moves past the rest of a bracket expression, in which neither a delimiter nor a backslash is special.
---@param reader luahook.describe.SedReader
---@return boolean closed
local function skip_brackets(reader)
  take(reader, "%^?%]?")
  while not take(reader, "%]") do
    local is_class = take(reader, "%[[:.=]")
    if is_class and not take(reader, "%w+[:.=]%]") then return false end
    if not is_class and not take(reader, "[^\n]") then return false end
  end
  return true
end

---Moves past text that ends with `delimiter`.
---@param reader luahook.describe.SedReader
---@param delimiter string
---@param is_regex boolean
---@return boolean closed
local function skip_delimited(reader, delimiter, is_regex)
  while true do
    local byte = take(reader, "[^\n]")
    if not byte then return false end
    if byte == delimiter then return true end
    if byte == "\\" then take(reader, ".") end
    if byte == "[" and is_regex and not skip_brackets(reader) then return false end
  end
end

---@param reader luahook.describe.SedReader
---@return boolean understood
local function skip_address(reader)
  if take(reader, "[+~]?%d+~?%d*") or take(reader, "%$") then return true end
  local opener = take(reader, "/") or take(reader, "\\[^][\n\\]")
  if not opener then return true end
  local closed = skip_delimited(reader, opener:sub(-1), true)
  take(reader, "[IM]*")
  return closed
end

---@param reader luahook.describe.SedReader
---@param phrase string
local function add_file(reader, phrase)
  take(reader, "[ \t]*")
  reader.call:add(phrase, take(reader, "[^\n]*"))
end

---@param reader luahook.describe.SedReader
---@param name string
---@return boolean understood
local function read_substitution(reader, name)
  local delimiter = take(reader, "[^][\n\\]")
  if not delimiter or not skip_delimited(reader, delimiter, name == "s") then return false end
  if not skip_delimited(reader, delimiter, false) then return false end
  if take(reader, "[gpiImMe%d \t]*"):find "e" then reader.call:add "run:text" end
  if take(reader, "w") then add_file(reader, "write:replace") end
  return true
end

---@param reader luahook.describe.SedReader
---@return boolean understood
local function read_command(reader)
  local name = take(reader, ".") or ""
  if name:find "[{}pPdDnNgGhHxz=F]" then return true end
  if name == "s" or name == "y" then return read_substitution(reader, name) end
  if name:find "[qQlL]" then
    take(reader, "[ \t]*%d*")
  elseif name:find "[:btT]" then
    take(reader, "[ \t]*[%w_]*")
  elseif name == "#" then
    take(reader, "[^\n]*")
  elseif name:find "[aic]" then
    -- Its text goes on past each line that ends with an odd number of backslashes.
    while #assert(take(reader, "[^\n]*")):match "\\*$" % 2 == 1 and take(reader, "\n") do
    end
  elseif name:find "[rR]" then
    add_file(reader, "read")
  elseif name:find "[wW]" then
    add_file(reader, "write:replace")
  elseif name == "e" then
    reader.call:add "run:text"
    reader.call:run_shell(assert(take(reader, "[^\n]*")))
  else
    return false
  end
  return true
end

---@param call luahook.Inspection
---@param script string
---@return boolean understood
local function read_script(call, script)
  local reader = { text = script, at = 1, call = call }
  while take(reader, "[%s;]*") and reader.at <= #script do
    if not skip_address(reader) then return false end
    if take(reader, "[ \t]*,[ \t]*") and not skip_address(reader) then return false end
    take(reader, "[ \t!]*")
    if not read_command(reader) then return false end
  end
  return true
end

---BSD's -i takes its suffix as the next word, as in `sed -i '' s/a/b/ file`.
---@param command luahook.Command
---@param operands string[]
---@return string? suffix
local function take_bsd_suffix(command, operands)
  for position, word in ipairs(command.words) do
    local following = command.words[position + 1]
    local is_suffix = following == "" or following and following:find "^%.%w+$"
    if word:find "^%-%a*[iI]$" and is_suffix and operands[1] == following then return table.remove(operands, 1) end
  end
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local files = { table.unpack(call.arguments) }
  local suffix = take_bsd_suffix(command, files) or command:value("-i", "-I", "--in-place") or ""
  local scripts = command:values("-e", "--expression")
  if not scripts[1] and not command:flag("-f", "--file") then scripts[1] = table.remove(files, 1) end
  local script = table.concat(scripts, "\n")
  if script:find "%z" or not read_script(call, script) then call:add("unknown:text", script) end
  local in_place = command:flag("-i", "-I", "--in-place")
  if suffix:find "[^%w._~-]" then call:unknown("gives the backup a name that is not worked out", suffix) end
  for _, file in ipairs(files) do
    call:add(in_place and "write" or "read", file)
    if suffix ~= "" then call:add("write:replace {}" .. suffix:gsub("[^%w._~-]", ""), file) end
  end
end

return {
  names = "sed gsed",
  syntax = "abbreviates",
  strict_order = true,
  options = [[-n -E -r -s -u -z -a -i? -I? -e= --quiet --silent --regexp-extended --separate --unbuffered
    --null-data --in-place? --expression= --line-length= --posix --debug --sandbox --follow-symlinks]],
  when = { ["-f= --file="] = "run" },
  inspect = inspect,
}
