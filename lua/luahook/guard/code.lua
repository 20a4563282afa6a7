-- Just enough reading of Python, JavaScript, Perl, Ruby, PHP, Lua and awk to find calls and their string arguments.

---@class luahook.guard.Code
---@field text string The code without comments, with each string as \1, its index and \2.
---@field strings string[] Their values, with a NUL for each interpolation. The first four are built in.
---@field variables table<string, string|false> What each name was last set to, or false if that is too long.
---@field backticks integer[] The indexes of those that stood in backticks.
local Code = {}
Code.__index = Code

---Arguments are looked for this far, which keeps hostile text cheap.
local LONGEST_ARGUMENTS, LONGEST_RECEIVER = 1000, 200

---Text that would be mistaken for a call or for its argument, and what is put in its place.
local IDIOMS = {
  { "require%(\1%d+\2%)", "module" },
  { "__import__%(\1%d+\2%)", "module" },
  { "%f[%w]def [%w_]+", "def" },
  { "%.split%(%)", "" },
  { "with [%w_.]-TemporaryDirectory%([^()\n]*%) as ([%w_]+):", "%1 = mkdtemp();" },
  { "for ?%(%l+ ([%w_]+) of (%[[^][]*%])%)", "%1 = %2;" },
  { "%( ?args ?= ?", "(" },
  { "%( ?path ?= ?", "(" },
}

---Ways to ask for the current, the home and the temporary folder, by the index of the string that stands for each.
local FOLDERS = {
  "process.cwd() os.getcwd() Path.cwd() pathlib.Path.cwd() Dir.pwd __dirname",
  "Path.home() pathlib.Path.home() os.homedir() module.homedir() Dir.home process.env.HOME",
  "os.tmpdir() module.tmpdir() tempfile.gettempdir() Dir.tmpdir",
}

---@type table<string, string>
local FOLDER_STRINGS = {}
for index, names in ipairs(FOLDERS) do
  for name in names:gmatch "%S+" do
    FOLDER_STRINGS[name] = "\1" .. index .. "\2"
  end
end

---@param name string
---@param after string The parentheses that follow it.
---@return string?
local function folder_string(name, after)
  return FOLDER_STRINGS[name .. after] or FOLDER_STRINGS[name] and FOLDER_STRINGS[name] .. after
end

local SLASH = "\0010\2"

local ESCAPES = { n = "\n", t = "\t", ["\n"] = "" }

---@param literal string
---@param prefix string The letter before its quote.
local function value_of(literal, prefix)
  local value = literal:gsub("\\(.)([%x]?[%x]?)", function(first, digits)
    local code = first == "x" and tonumber(digits, 16) or first:find "[0-3]" and tonumber(first .. digits, 8)
    return code and string.char(code) or (ESCAPES[first] or first) .. digits
  end)
  return (value:gsub(prefix == "f" and "{[^{}]*}" or "[$#]{[^{}]*}", "\0"))
end

---@return integer? position Of the closing quote.
local function find_closer(source, quote, from)
  while true do
    local at = source:find("[\\" .. quote:sub(1, 1) .. "]", from)
    if not at or source:sub(at, at + #quote - 1) == quote then return at end
    from = at + (source:sub(at, at) == "\\" and 2 or 1)
  end
end

---@param source string
---@param comment string What starts a comment in this language.
---@return luahook.guard.Code
local function read(source, comment)
  local strings = { [0] = "/", ".", require("luahook").home or "\0", "/tmp" }
  local code, kept, from = setmetatable({ strings = strings, backticks = {}, variables = {} }, Code), {}, 1
  source = source:gsub("[\1\2]", " ")
  while from <= #source do
    local at = source:find("[\"'`#/-]", from) or #source + 1
    local mark = source:sub(at, at)
    kept[#kept + 1] = source:sub(from, at - 1)
    if source:sub(at, at + #comment - 1) == comment and (at == 1 or source:find("^%s", at - 1)) then
      from = source:find("\n", at, true) or #source + 1
    elseif mark:find "[\"'`]" then
      local quote = source:sub(at, at + 2) == mark:rep(3) and mark:rep(3) or mark
      local closer = find_closer(source, quote, at + #quote) or #source + 1
      code.strings[#code.strings + 1] = value_of(source:sub(at + #quote, closer - 1), source:sub(at - 1, at - 1))
      if mark == "`" and source:sub(at - 1, at - 1) ~= "/" then code.backticks[#code.backticks + 1] = #code.strings end
      kept[#kept + 1], from = "\1" .. #code.strings .. "\2", closer + #quote
    else
      kept[#kept + 1], from = mark, at + 1
    end
  end
  code.text = table.concat(kept)
  for _, idiom in ipairs(IDIOMS) do
    code.text = code.text:gsub(idiom[1], idiom[2])
  end
  code.text = code.text:gsub("(%f[%w_.][%w_.]+)(%(?%)?)", folder_string)
  return code
end

---`expression` with the variables that are known filled in.
---@param expression string
---@return string
function Code:filled(expression)
  local room = LONGEST_ARGUMENTS
  return (
    expression:gsub("(%f[%w_$.][%a_$][%w_]*)( ?[(=]?)", function(name, after)
      local value = not after:find "[(=]" and self.variables[name]
      room = room - (value and #value or 0)
      return value and room >= 0 and value .. after
    end)
  )
end

---Notes an assignment, or a loop. The variable of a loop stands for all of its items.
---@param statement string
function Code:learn(statement)
  statement = statement:sub(1, LONGEST_ARGUMENTS)
  local name, value = statement:match "^%s*for ([%w_]+) in ([^:]*)"
  if not name then
    name, value = statement:match "^[^(=]-%f[%w_$]([%w_$]+) ?= ?([^=].*)"
  end
  if not name then return end
  value = self:filled(value)
  self.variables[name] = #value < LONGEST_ARGUMENTS and value
end

---The expression that ends at `last`, before the dot of a method.
---@param last integer
---@return string
function Code:receiver(last)
  local before, size = self.text:sub(math.max(1, last - LONGEST_RECEIVER), last):reverse(), 0
  repeat
    local piece = before:match("^%b)(", size + 1) or before:match("^[%w_.$/\1\2]+", size + 1)
    size = size + #(piece or "")
  until not piece
  return before:sub(1, size):reverse()
end

---@class luahook.guard.CodeCall
---@field name string
---@field arguments string
---@field receiver string? What stands before its dot.

---Iterates over the calls of the functions in `names`, with or without parentheses. Variables are kept up to date.
---@param names table<string, any>
---@return fun(): luahook.guard.CodeCall?
function Code:calls(names)
  local words, statements = self.text:gmatch "()([%a_][%w_]*) *()", self.text:gmatch "([^;\n]+)()"
  local statement, statement_end = statements()
  return function()
    for first, name, after in words do
      while statement and statement_end <= first do
        self:learn(statement)
        statement, statement_end = statements()
      end
      local rest = names[name] and self.text:sub(after, after + LONGEST_ARGUMENTS) or ""
      local arguments = rest:match "^%b()"
      arguments = arguments and arguments:sub(2, -2) or rest:match "^[\1$][^;\n]*"
      local is_method = arguments and self.text:sub(first - 1, first - 1) == "."
      if arguments then
        return { name = name, arguments = arguments, receiver = is_method and self:receiver(first - 2) or nil }
      end
    end
  end
end

---The text that an expression makes, with a NUL for each part that is no string.
---@param expression string
---@return string
function Code:value(expression)
  local start = (expression:find "%.parent" or expression:find "dirname%(" or expression:find "listdir%(") and "\0"
    or ""
  if start == "" and expression:find "mkdtemp" then
    start, expression = "/tmp/tmp\0", expression:match "mkdtemp%w*%b()(.*)" or ""
  end
  return start
    .. ("\2" .. expression .. "\1"):gsub("\2([^\1]*)\1(%d*)", function(between, index)
      -- A call without arguments is a value; any other is taken to pass its arguments on.
      local is_value = between:find "%(%)" or between:gsub("%f[%w_.][%w_.]*%(", ""):gsub("^%s*[frb]$", ""):find "[%w$]"
      local descends = between:find "/"
        or between:find "%.r?glob%($" and between:find "^%)"
        or between:find "%.joinpath%("
      return (is_value and "\0" or "") .. (descends and "/" or "") .. (self.strings[tonumber(index)] or "")
    end)
end

---The value of each argument, and of each item where an argument is a list.
---@param arguments string
---@return string[]
function Code:values(arguments)
  local values = {}
  local joined = self:filled(arguments):gsub("path%.join%b()", function(call) return (call:gsub(",", SLASH)) end)
  for item in joined:gsub("[%[%]]", ""):gmatch "[^,]+" do
    values[#values + 1] = self:value(item)
  end
  return values
end

return read
