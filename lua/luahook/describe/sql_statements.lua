-- Splits SQL into statements, and finds the lines that are commands to the client itself. What is quoted or commented
-- out is taken away, so that the words which remain are the ones that the database acts on.

---@class luahook.describe.Dialect
---@field escapes boolean? A backslash escapes the next byte in a string, and `"` quotes a string.
---@field hash_comments boolean? `#` starts a comment, `--` needs a space after it, and what is in `/*! */` runs.
---@field dollar_quotes boolean? It has `$tag$` and `E''` strings.
---@field dot_commands boolean? A line that starts with a dot is a command to the client, and `[ ]` quotes a name.

---@class luahook.describe.Statement
---@field text string In lower case, with `'` for each string. A quoted name has a backtick before it.
---@field strings string[] What the strings hold.
---@field for_client boolean? The text is a command such as `.tables` or `\dt`, as it was written.
---@field unclear boolean? A quote or comment in it may end elsewhere than where it was taken to end.

---@class luahook.describe.Splitter
---@field sql string
---@field dialect luahook.describe.Dialect
---@field statements luahook.describe.Statement[]
---@field pieces string[] Of the current statement.
---@field strings string[]
---@field unclear boolean?
local Splitter = {}
Splitter.__index = Splitter

---@param text string
function Splitter:keep(text)
  if self.pieces[1] or text:find "%S" then self.pieces[#self.pieces + 1] = text end
end

function Splitter:end_statement()
  if self.pieces[1] or self.unclear then
    local text = table.concat(self.pieces):lower():gsub("%s+", " ")
    self.statements[#self.statements + 1] = { text = text, strings = self.strings, unclear = self.unclear }
  end
  self.pieces, self.strings, self.unclear = {}, {}, nil
end

---@param closer string
---@param from integer
---@return string content
---@return integer after
function Splitter:take_until(closer, from)
  local at = self.sql:find(closer, from, true)
  if not at and closer ~= "\n" then self.unclear = true end
  at = at or #self.sql + 1
  return self.sql:sub(from, at - 1), at + #closer
end

---@param content string
function Splitter:keep_string(content)
  self.strings[#self.strings + 1] = content
  self:keep " ' "
end

---@param at integer Of the opening quote.
---@param escapes boolean?
---@return integer after
function Splitter:read_string(at, escapes)
  local sql, quote = self.sql, self.sql:sub(at, at)
  local stops = escapes and "[\\" .. quote .. "]" or quote
  local stop = sql:find(stops, at + 1)
  while stop and (sql:sub(stop, stop) == "\\" or sql:sub(stop + 1, stop + 1) == quote) do
    stop = sql:find(stops, stop + 2)
  end
  if not stop then self.unclear = true end
  stop = stop or #sql + 1
  self:keep_string(sql:sub(at + 1, stop - 1))
  return stop + 1
end

---@param at integer
---@param closer string
---@return integer after
function Splitter:read_name(at, closer)
  local name, after = self:take_until(closer, at + 1)
  -- Not every client takes the same quotes for a name.
  if name:find "[;'\"\\(]" then self.unclear = true end
  self:keep((self.sql:sub(at - 1, at - 1) == "." and "`" or " `") .. name:gsub("[^%w\0]", "_"))
  return after
end

---@param at integer
---@return integer after
function Splitter:read_client_command(at)
  self:end_statement()
  if self.dialect.hash_comments and self.sql:find("^\\[Gg]", at) then return at + 2 end
  local line, after = self:take_until("\n", at)
  self.statements[#self.statements + 1] = { text = line:gsub("\r$", ""), strings = {}, for_client = true }
  return after
end

---@param at integer
---@return integer? after
function Splitter:skip_comment(at)
  local sql, is_mysql = self.sql, self.dialect.hash_comments
  local content, after
  if is_mysql and sql:find("^/%*M?!", at) then
    after = sql:match("^/%*M?!%d*()", at)
  elseif sql:find("^/%*", at) then
    content, after = self:take_until("*/", at + 2)
    if content:find "/%*" then self.unclear = true end -- Some databases nest them.
  elseif sql:find(is_mysql and "^%-%-%s" or "^%-%-", at) or is_mysql and sql:find("^#", at) then
    content, after = self:take_until("\n", at)
    if content:find "\r." then self.unclear = true end
  end
  if after then self:keep " " end
  return after
end

---Reads what starts with the punctuation at `at`.
---@param at integer
---@return integer after
function Splitter:read_special(at)
  local sql, dialect = self.sql, self.dialect
  local byte, before = sql:sub(at, at), sql:sub(math.max(at - 2, 1), at - 1)
  if byte == "'" then
    return self:read_string(at, dialect.escapes or dialect.dollar_quotes and before:find "^[^%w_][Ee]$" ~= nil)
  end
  if byte == '"' and dialect.escapes then return self:read_string(at, true) end
  if byte == '"' or byte == "`" then return self:read_name(at, byte) end
  if byte == "[" and dialect.dot_commands then return self:read_name(at, "]") end
  if byte == "\\" or byte == "." and dialect.dot_commands and not self.pieces[1] then
    return self:read_client_command(at)
  end
  local tag = dialect.dollar_quotes and not before:find "[%w_$\128-\255]$" and sql:match("^%$[%a_]*%$", at)
  if tag then
    local content, after = self:take_until(tag, at + #tag)
    self:keep_string(content)
    return after
  end
  local after = self:skip_comment(at)
  if after then return after end
  if byte == ";" then
    self:end_statement()
  else
    self:keep(byte)
  end
  return at + 1
end

---@param sql string
---@param dialect luahook.describe.Dialect
---@return luahook.describe.Statement[]
return function(sql, dialect)
  local splitter = setmetatable({ sql = sql, dialect = dialect, statements = {}, pieces = {}, strings = {} }, Splitter)
  local from = 1
  while from <= #sql do
    local at = sql:find("['\"`[\\.$/#;-]", from) or #sql + 1
    splitter:keep(sql:sub(from, at - 1))
    from = at <= #sql and splitter:read_special(at) or at
  end
  splitter:end_statement()
  return splitter.statements
end
