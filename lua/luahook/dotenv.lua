-- Reads .env files as people and their editors save them. Values stay text: nothing in them is expanded or run.

---Reads .env files.
---@class luahook.dotenv
local M = {}

---@class luahook.DotenvEntry
---@field line integer Where it starts.
---@field name string? Nil for a line that is no assignment.
---@field value string?
---@field problem string? What is wrong with the line. It never quotes the line, which may hold a secret. Where a quote is not closed, `name` and `value` are there too.

local ESCAPES <const> = { n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\", ["$"] = "$" }

---By byte order mark, how `string.unpack` reads a unit. Windows PowerShell writes UTF-16 for `>`.
local UTF16_UNITS <const> = { ["\255\254"] = "<I2", ["\254\255"] = ">I2" }

---@param bytes string
---@param format string
---@return string
local function from_utf16(bytes, format)
  local high = 0
  local function character(pair)
    local unit = format:unpack(pair)
    if unit & 0xFC00 == 0xD800 then
      high = unit & 0x3FF
      return ""
    end
    return utf8.char(unit & 0xFC00 == 0xDC00 and 0x10000 + (high << 10) + (unit & 0x3FF) or unit)
  end
  return (bytes:gsub("..", character))
end

---A file's content as UTF-8, with no byte order mark, and with LF at the end of each line.
---@param bytes string
---@return string
function M.decode(bytes)
  local format = UTF16_UNITS[bytes:sub(1, 2)]
  local text = format and from_utf16(bytes, format) or bytes
  -- Files that were joined have a byte order mark in the middle too.
  return text:gsub("\239\187\191", ""):gsub("\r\n?", "\n") .. "\n"
end

---@param text string
---@param opening integer
---@return integer?
local function closing_quote(text, opening)
  local quote = text:sub(opening, opening)
  if quote ~= '"' then return (text:find(quote, opening + 1, true)) end
  local at = text:find('["\\]', opening + 1)
  while at and text:sub(at, at) == "\\" do
    at = text:find('["\\]', at + 2)
  end
  return at
end

---@param text string
---@param start integer Just after the `=`.
---@return string value
---@return integer ending Of its last line.
---@return string? problem
local function read_value(text, start)
  local rest, ending = text:match("^([^\n]*)()", start)
  local opening = text:match("^[ \t]*()[\"'`]", start)
  if not opening then
    local before_comment = rest:sub(1, rest:find "[ \t]#" or -1)
    return before_comment:match("^.*%S", (before_comment:find "%S")) or "", ending
  end
  local closing = closing_quote(text, opening)
  local after = closing and text:match("^[ \t]*()[#\n]", closing + 1)
  if not after then
    return text:match("^[^\n\"'`]*", opening + 1), ending, "the value does not end with the quote that it starts with"
  end
  local value = text:sub(opening + 1, closing - 1)
  if text:sub(opening, opening) == '"' then value = value:gsub("\\(.)", ESCAPES) end
  return value, text:match("()\n", after)
end

---Every assignment in order, and every line that is neither that, a comment nor empty.
---@param bytes string The content of a file.
---@return luahook.DotenvEntry[]
function M.entries(bytes)
  require("luahook.arguments").expect(bytes, "string", "the text")
  local text, entries, at, line = M.decode(bytes), {}, 1, 1
  while at <= #text do
    local start = text:match("^[ \t]*export[ \t]+()", at) or text:match("^[ \t]*()", at)
    local name, after = text:match("^([%a_][%w_.-]*)[ \t]*=()", start)
    local ending = text:match("()\n", at)
    if text:sub(at, ending):find("\0", 1, true) then
      entries[#entries + 1] = { line = line, problem = "this line is in UTF-16; save the whole file as UTF-8" }
    elseif name then
      local entry = { line = line, name = name }
      entry.value, ending, entry.problem = read_value(text, after)
      entries[#entries + 1] = entry
      line = line + select(2, text:sub(after, ending - 1):gsub("\n", ""))
    elseif not text:find("^#", start) and not text:find("^[%w_]*[ \t]*\n", start) then
      entries[#entries + 1] = { line = line, problem = "this is not NAME=value; start a comment with #" }
    end
    at, line = ending + 1, line + 1
  end
  return entries
end

---The variables of a .env file. Where a name is set twice, the last value counts.
---@param path? string Default: the project's `.env`.
---@return table<string, string>? variables
---@return string? problem
function M.read(path)
  path = path or ".env"
  local bytes, problem = require("luahook.fs").read(path)
  if not bytes then return nil, problem end
  local variables = {}
  for _, entry in ipairs(M.entries(bytes)) do
    if entry.problem then return nil, ("%s:%d: %s"):format(path, entry.line, entry.problem) end
    variables[entry.name] = entry.value
  end
  return variables
end

return M
