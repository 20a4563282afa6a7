-- An awk program can run commands, and read and write files. A slash may start a regex or divide, so this does not parse the
-- program: it looks for those abilities everywhere, even inside what may be a string.

---Each may read what the command does not name, or call a function by a name that is put together at run time.
local OPEN_ENDED <const> = { "getline", "ARGV", "ARGC", "SYMTAB", "FUNCTAB", "PROCINFO", "extension", "@[%a_]" }

---@param program string
---@param at integer Of an opening quote.
---@return integer after
local function skip_string(program, at)
  at = at + 1
  while at <= #program and program:sub(at, at) ~= '"' do
    at = at + (program:sub(at, at) == "\\" and 2 or 1)
  end
  return at + 1
end

---Where the print statement that goes on at `at` may send its output elsewhere.
---@param program string
---@param at integer
---@return integer? position Of the `>` or `|`.
local function find_redirection(program, at)
  local depth = 0
  while true do
    local position, _, byte = program:find('(["/#();}\n>|])', at)
    if not position then return nil end
    at = position + 1
    if byte == '"' then
      at = skip_string(program, position)
    elseif byte == "/" or byte == "#" then
      return (program:find("[>|]", at)) -- A regex or a comment could hide the end of the statement.
    elseif byte == "(" or byte == ")" then
      depth = depth + (byte == "(" and 1 or -1)
    elseif byte == "|" and program:sub(at, at) == "|" then
      at = at + 1
    elseif byte == "|" or byte == ">" and depth <= 0 then
      return position
    elseif byte == ";" or byte == "}" then
      return nil
    elseif
      byte == "\n"
      and depth <= 0
      and not program:sub(math.max(1, position - 80), position):find "[,\\&|?:]%s*$"
    then
      return nil
    end
  end
end

---@param call luahook.Inspection
---@param program string
---@param position integer
local function report_redirection(call, program, position)
  local operator, target = program:match('^([>|]+)%s*"([^"\\]*)"%s*[;}\n]', position)
  if not operator then
    call:add("unknown:text", program)
  elseif operator == "|" then
    call:run_shell(target, { piped = true })
  else
    call:add(operator == ">>" and "write:append" or "write:replace", target)
  end
end

---@param text string What stands between the quotes of a string.
---@return string
local function unescape(text)
  return (
    text
      :gsub("\\x(%x%x)", function(digits) return string.char(tonumber(digits, 16)) end)
      :gsub("\\([0-3][0-7][0-7])", function(digits) return string.char(tonumber(digits, 8)) end)
  )
end

---Whether `system` is given a field or a variable, as in `system($0)`. A regex such as /system(d)?/ is no call.
---@param program string
---@return boolean
local function runs_computed_text(program)
  local code = program:gsub('"[^"]*"', '""'):gsub("/[^/%s]*/", "")
  return code:find "%f[%w_]system%s*%(%s*[$%a_][%w_]*%f[^%w_]%s*[^%s(]" ~= nil
end

---@param call luahook.Inspection
---@param program string
local function read_program(call, program)
  local is_open_ended = program:find "%z" ~= nil or program:find "\\\r?\n" ~= nil
  for _, pattern in ipairs(OPEN_ENDED) do
    is_open_ended = is_open_ended or program:find(pattern) ~= nil
  end
  if is_open_ended then call:add("unknown:text", program) end
  if program:find "ENVIRON" then call:add "read environment:*" end
  if program:find "system" then call:add "run:text" end
  for text, rest in program:gmatch 'system%s*%(%s*"([^"]*)"%s*(.)' do
    call:run_shell(unescape(text) .. (rest == ")" and "" or "\0"))
  end
  if runs_computed_text(program) then call:run_shell "\0" end
  for after in program:gmatch "print()" do
    local position = find_redirection(program, after --[[@as integer]])
    if position then report_redirection(call, program, position) end
  end
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local programs, first_file = command:values("-e", "--source"), 1
  if not programs[1] and not command:flag("-f", "--file") then
    programs[1], first_file = call.arguments[1], 2
  end
  read_program(call, table.concat(programs, "\n"))
  local in_place = false
  for _, library in ipairs(command:values("-i", "--include")) do
    if library:find "^inplace" then
      in_place = true
    else
      call:add("run", library)
    end
  end
  for index = first_file, #call.arguments do
    local file = call.arguments[index]
    if file:find "^/inet" then call:add("send network:{}", file) end
    if not file:find "^[%a_][%w_]*=" then call:add(in_place and "write" or "read", file) end
  end
end

return {
  names = "awk gawk mawk nawk",
  syntax = "options-first",
  options = "-F= -v= -e= -i= --field-separator= --assign= --source= --include= --posix --traditional --csv",
  when = { ["-f= --file="] = "run" },
  inspect = inspect,
}
