-- Just enough reading of Python, JavaScript, Perl, Ruby, PHP, Lua and awk to find calls and their string arguments.

---@class luahook.guard.Code
---@field text string The code without comments, with each string as \1, its index and \2.
---@field strings string[] Their values, with a NUL for each interpolation. The first two, `/` and `.`, are built in.
---@field variables table<string, string|false> What each name is set to, or false if it is set more than once.
---@field backticks integer[] The indexes of those that stood in backticks.
local Code = {}
Code.__index = Code

---Arguments are looked for this far, which keeps hostile text cheap.
local LONGEST_ARGUMENTS = 1000

---Text that would be mistaken for a call or for its argument, and what is put in its place.
local IDIOMS = {
  { "require%(\1%d+\2%)", "module" },
  { "__import__%(\1%d+\2%)", "module" },
  { "%f[%w]def [%w_]+", "def" },
  { "process%.cwd%(%)", "\0011\2" },
  { "os%.getcwd%(%)", "\0011\2" },
}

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
  local code, kept, from = setmetatable({ strings = { [0] = "/", "." }, backticks = {}, variables = {} }, Code), {}, 1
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
      if mark == "`" then code.backticks[#code.backticks + 1] = #code.strings end
      kept[#kept + 1], from = "\1" .. #code.strings .. "\2", closer + #quote
    else
      kept[#kept + 1], from = mark, at + 1
    end
  end
  code.text = table.concat(kept)
  for _, idiom in ipairs(IDIOMS) do
    code.text = code.text:gsub(idiom[1], idiom[2])
  end
  for statement in code.text:gmatch "[^;\n]+" do
    local name, value = statement:sub(1, LONGEST_ARGUMENTS):match "%f[%w_$]([%w_$]+) ?= ?([^=].*)"
    if name then code.variables[name] = code.variables[name] == nil and value end
  end
  return code
end

---Iterates over the calls of the functions in `names`, with or without parentheses.
---@param names table<string, any>
---@return (fun(): string?, string, string) iterator Gives the name, the arguments and what follows them.
function Code:calls(names)
  local words = self.text:gmatch "([%a_][%w_]*) *()"
  return function()
    for name, after in words do
      local rest = names[name] and self.text:sub(after, after + LONGEST_ARGUMENTS) or ""
      local arguments = rest:match "^%b()"
      arguments = arguments and arguments:sub(2, -2) or rest:match "^[\1$][^;\n]*"
      if arguments then return name, arguments, rest:sub(#arguments + 3) end
    end
    return nil, "", ""
  end
end

---The text that an expression makes, with a NUL for each part that is no string.
---@param expression string
---@return string
function Code:value(expression)
  expression = self.variables[expression:match "^%s*([%w_$]+)%s*$"] or expression
  if expression:find "mkdtemp" then return "/tmp/tmp\0" end
  return (
    ("\2" .. expression .. "\1"):gsub("\2([^\1]*)\1(%d*)", function(between, index)
      -- A call without arguments is a value; any other is taken to pass its arguments on.
      local is_value = between:find "%(%)" or between:gsub("%f[%w_.][%w_.]*%(", ""):gsub("^%s*[frb]$", ""):find "[%w$]"
      return (is_value and "\0" or "") .. (self.strings[tonumber(index)] or "")
    end)
  )
end

---The value of each argument, and of each item where an argument is a list.
---@param arguments string
---@return string[]
function Code:values(arguments)
  local values = {}
  local joined = arguments:gsub("path%.join%b()", function(call) return (call:gsub(",", "\0010\2")) end)
  for item in joined:gsub("[%[%]]", ""):gmatch "[^,]+" do
    values[#values + 1] = self:value(item)
  end
  return values
end

return read
