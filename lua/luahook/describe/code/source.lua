-- Just enough reading of Python, JavaScript, Perl, Ruby, PHP and Lua to find calls and their string arguments.
-- Strings are first taken out of the text, so that nothing inside one is mistaken for code.

---@class luahook.describe.Source
---@field text string The code without comments, with each string as "\1", its index and "\2".
---@field strings string[] Their values, with "\0" for each interpolation.
---@field backticks string[] The values of those that stood in backticks.
---@field variables table<string, string|false> What each name was last set to, or false if that is too long.
local Source = {}
Source.__index = Source

---Arguments and receivers are looked for this far, which keeps hostile text cheap.
local LONGEST_ARGUMENTS <const> = 1000
local LONGEST_RECEIVER <const> = 200

---The indexes of the strings that every source starts with.
local SLASH <const>, CURRENT <const>, HOME <const>, TEMPORARY <const>, OWN_FOLDER <const> = 1, 2, 3, 4, 5

---Ways to ask for a well-known folder. `module` stands for any call of `require`.
local FOLDERS <const> = {
  ["process.cwd()"] = CURRENT,
  ["os.getcwd()"] = CURRENT,
  ["Path.cwd()"] = CURRENT,
  ["pathlib.Path.cwd()"] = CURRENT,
  ["Dir.pwd"] = CURRENT,
  ["Path.home()"] = HOME,
  ["pathlib.Path.home()"] = HOME,
  ["os.homedir()"] = HOME,
  ["module.homedir()"] = HOME,
  ["Dir.home"] = HOME,
  ["process.env.HOME"] = HOME,
  ["os.tmpdir()"] = TEMPORARY,
  ["module.tmpdir()"] = TEMPORARY,
  ["tempfile.gettempdir()"] = TEMPORARY,
  ["Dir.tmpdir"] = TEMPORARY,
  ["__dirname"] = OWN_FOLDER,
}

---Text that would be mistaken for a call or for its argument, and the simpler text that is put in its place.
local SIMPLIFICATIONS <const> = {
  { "require%(\1%d+\2%)", "module" },
  { "__import__%(\1%d+\2%)", "module" },
  { "%f[%w]def [%w_]+", "def" },
  { "%.split%(%)", "" },
  { "with [%w_.]-TemporaryDirectory%([^()\n]*%) as ([%w_]+):", "%1 = mkdtemp();" },
  { "for ?%(%l+ ([%w_]+) of (%[[^][]*%])%)", "%1 = %2;" },
  { "%( ?args ?= ?", "(" },
  { "%( ?path ?= ?", "(" },
}

local ESCAPES <const> = { n = "\n", t = "\t", ["\n"] = "" }

---@param index integer
---@return string
local function placeholder(index) return "\1" .. index .. "\2" end

---@param first string The character after a backslash.
---@param digits string Up to two that follow it.
---@return string
local function unescape(first, digits)
  local code
  if first == "x" then code = tonumber(digits, 16) end
  if first:find "[0-3]" then code = tonumber(first .. digits, 8) end
  if code then return string.char(code) end
  return (ESCAPES[first] or first) .. digits
end

---@param literal string What stands between the quotes.
---@param prefix string The character before them.
---@return string
local function value_of_literal(literal, prefix)
  local interpolation = prefix == "f" and "{[^{}]*}" or "[$#]{[^{}]*}"
  return (literal:gsub("\\(.)(%x?%x?)", unescape):gsub(interpolation, "\0"))
end

---@param text string
---@param quote string
---@param position integer
---@return integer position Of the closing quote, or past the end.
local function find_closing(text, quote, position)
  while true do
    local found = text:find("[\\" .. quote:sub(1, 1) .. "]", position)
    if not found then return #text + 1 end
    if text:sub(found, found + #quote - 1) == quote then return found end
    position = found + (text:sub(found, found) == "\\" and 2 or 1)
  end
end

---@param text string
---@param start integer Where its quote stands.
---@return integer position After the string.
function Source:take_string(text, start)
  local mark, prefix = text:sub(start, start), text:sub(start - 1, start - 1)
  local quote = text:sub(start, start + 2) == mark:rep(3) and mark:rep(3) or mark
  local closing = find_closing(text, quote, start + #quote)
  local value = value_of_literal(text:sub(start + #quote, closing - 1), prefix)
  table.insert(self.strings, value)
  if mark == "`" and prefix ~= "/" then table.insert(self.backticks, value) end
  return closing + #quote
end

---@param text string
---@param comment string What starts a comment.
---@return string text Without comments, and with placeholders for strings.
function Source:take_strings(text, comment)
  local kept, position = {}, 1
  while position <= #text do
    local found = text:find("[\"'`#/-]", position) or #text + 1
    local mark = text:sub(found, found)
    local starts_word = found == 1 or text:find("^%s", found - 1)
    kept[#kept + 1] = text:sub(position, found - 1)
    if starts_word and text:sub(found, found + #comment - 1) == comment then
      position = text:find("\n", found, true) or #text + 1
    elseif mark:find "[\"'`]" then
      position = self:take_string(text, found)
      kept[#kept + 1] = placeholder(#self.strings)
    else
      kept[#kept + 1] = mark
      position = found + 1
    end
  end
  return table.concat(kept)
end

---@param name string
---@param parentheses string Those that follow it.
---@return string?
local function replace_folder(name, parentheses)
  if FOLDERS[name .. parentheses] then return placeholder(FOLDERS[name .. parentheses]) end
  if FOLDERS[name] then return placeholder(FOLDERS[name]) .. parentheses end
end

---@param expression string
---@return string expression With the variables that are known filled in.
function Source:fill(expression)
  local room = LONGEST_ARGUMENTS
  local filled = expression:gsub("(%f[%w_$.][%a_$][%w_]*)( ?[(=]?)", function(name, after)
    local value = self.variables[name]
    if not value or after:find "[(=]" then return nil end
    room = room - #value
    if room >= 0 then return value .. after end
  end)
  return filled
end

---Notes an assignment or a loop. The variable of a loop stands for all of its items.
---@param statement string
function Source:note_variable(statement)
  statement = statement:sub(1, LONGEST_ARGUMENTS)
  local name, value = statement:match "^%s*for ([%w_]+) in ([^:]*)"
  if not name then
    name, value = statement:match "^[^(=]-%f[%w_$]([%w_$]+) ?= ?([^=].*)"
  end
  if not name then return end
  value = self:fill(value)
  self.variables[name] = #value < LONGEST_ARGUMENTS and value
end

---@param start integer Where the name of a function starts.
---@return string? expression What stands before the dot, if it is a method.
function Source:receiver_before(start)
  if self.text:sub(start - 1, start - 1) ~= "." then return nil end
  local backwards = self.text:sub(math.max(1, start - 2 - LONGEST_RECEIVER), start - 2):reverse()
  local size = 0
  repeat
    local piece = backwards:match("^%b)(", size + 1) or backwards:match("^[%w_.$/\1\2]+", size + 1)
    size = size + #(piece or "")
  until not piece
  return backwards:sub(1, size):reverse()
end

---@param position integer After the name of a function.
---@return string? arguments With or without parentheses. Nil if it is not called.
function Source:arguments_at(position)
  local rest = self.text:sub(position, position + LONGEST_ARGUMENTS)
  local enclosed = rest:match "^%b()"
  return enclosed and enclosed:sub(2, -2) or rest:match "^[\1$][^;\n]*"
end

---@class luahook.describe.FunctionCall
---@field name string
---@field arguments string
---@field receiver string?

---Iterates over the calls of the functions in `names`. At each, the variables are those set before its statement.
---@param names table<string, any>
---@return fun(): luahook.describe.FunctionCall?
function Source:calls(names)
  ---@type fun(): integer, string, integer
  local next_name = self.text:gmatch "()([%a_][%w_]*) *()"
  local next_statement = self.text:gmatch "([^;\n]+)()"
  local statement, statement_end = next_statement()
  return function()
    for start, name, after in next_name do
      local arguments = names[name] and self:arguments_at(after)
      while arguments and statement and statement_end <= start do
        self:note_variable(statement)
        statement, statement_end = next_statement()
      end
      if arguments then return { name = name, arguments = arguments, receiver = self:receiver_before(start) } end
    end
  end
end

---@param code string What stands between two strings of an expression.
---@return string text What it adds there.
local function text_between_strings(code)
  -- A call without arguments gives a value. Any other is taken to pass its arguments on.
  local without_calls = code:gsub("%f[%w_.][%w_.]*%(", ""):gsub("^%s*[frb]$", "")
  local is_value = code:find "%(%)" or without_calls:find "[%w$]"
  local is_glob = code:find "^%)" and code:find "%.r?glob%($"
  local descends = code:find "/" or is_glob or code:find "%.joinpath%("
  return (is_value and "\0" or "") .. (descends and "/" or "")
end

---@param expression string
---@return string text What it makes, with "\0" for each part that is no string.
function Source:value(expression)
  local start = ""
  if expression:find "%.parent" or expression:find "dirname%(" or expression:find "listdir%(" then
    start = "\0"
  elseif expression:find "mkdtemp" then
    start, expression = "/tmp/tmp\0", expression:match "mkdtemp%w*%b()(.*)" or ""
  end
  local text = ("\2" .. expression .. "\1"):gsub(
    "\2([^\1]*)\1(%d*)",
    function(code, index) return text_between_strings(code) .. (self.strings[tonumber(index)] or "") end
  )
  return start .. text
end

---@param arguments string
---@return string[] values Of each argument, and of each item where an argument is a list.
function Source:values(arguments)
  local function join(call) return (call:gsub(",", placeholder(SLASH))) end
  local items = self:fill(arguments):gsub("path%.join%b()", join):gsub("[%[%]]", "")
  local values = {}
  for item in items:gmatch "[^,]+" do
    values[#values + 1] = self:value(item)
  end
  return values
end

---@param text string
---@param comment string What starts a comment in this language.
---@param own_folder string The folder of the script.
---@return luahook.describe.Source
return function(text, comment, own_folder)
  local strings = { "/", ".", require("luahook").home or "\0", "/tmp", own_folder }
  local source = setmetatable({ strings = strings, backticks = {}, variables = {} }, Source)
  local code = source:take_strings(text:gsub("[\1\2]", " "), comment)
  for _, simplification in ipairs(SIMPLIFICATIONS) do
    code = code:gsub(simplification[1], simplification[2])
  end
  source.text = code:gsub("(%f[%w_.][%w_.]+)(%(?%)?)", replace_folder)
  return source
end
