-- Finds the text that reaches a database client, in its words, its input and the files that it names, and reports what
-- the SQL in it does. Each effect is reported once, however many statements have it.
local split = require "luahook.describe.sql_statements"
local sql = require "luahook.describe.sql"

---@class luahook.describe.database
local database = {}

local DEEPEST_FILE <const> = 4

---The text of a file that `opener` names. That command may run here although the client does not.
---@param opener luahook.Command
---@param call luahook.Inspection
---@param file string
---@return string?
local function read_for(opener, call, file)
  local path = not opener.remote and opener:path(file)
  return path and not path:find "^/dev/" and call:read_local_file(path) or nil
end

---The file on the command's standard input, and the outermost command that is given it, such as `docker exec`.
---@param command luahook.Command?
---@return string? file
---@return luahook.Command? opener
local function find_input_file(command)
  local file, opener
  while command do
    local given
    for _, redirect in ipairs(command.redirects) do
      if redirect.reads then given = redirect.target end
    end
    if file and given ~= file or not given and command.feeder then break end
    file, opener, command = given, command, command.parent
  end
  return file, opener
end

---@param feeder luahook.Command
---@param call luahook.Inspection
---@return string?
local function output_of(feeder, call)
  if feeder.program == "echo" or feeder.program == "printf" then return table.concat(feeder.operands, " ") end
  if feeder.program ~= "cat" then return nil end
  if not feeder.operands[1] then return feeder.input end
  local texts = {}
  for index, file in ipairs(feeder.operands) do
    texts[index] = read_for(feeder, call, file)
    if not texts[index] then return nil end
  end
  return table.concat(texts)
end

---The text on the command's standard input. Input that cannot be read is reported as code that runs.
---@param command luahook.Command
---@param call luahook.Inspection
---@return string?
function database.input(command, call)
  if command.input then return command.input end
  local file, opener = find_input_file(command)
  if file and opener then return database.file(opener, call, file) end
  if not command.feeder then return nil end
  local text = output_of(command.feeder, call)
  if not text or command.feeder.program ~= "cat" then call:add "run database:script" end
  return text
end

---The text of a file of statements. One that cannot be read is reported as code that runs.
---@param command luahook.Command
---@param call luahook.Inspection
---@param file string
---@return string?
function database.file(command, call, file)
  if file == "/dev/null" then return nil end
  local text = read_for(command, call, file)
  if text then return text end
  call:add "run database:script"
  for position, source in pairs(command.sources or {}) do
    if command.words[position] == file then return output_of(source, call) end
  end
end

---@class luahook.describe.Client: luahook.describe.Dialect
---@field name string The resource is `database:NAME`.
---@field client_command? fun(session: luahook.describe.Session, line: string): boolean? Whether it knows the line.

---@class luahook.describe.Session
---@field command luahook.Command
---@field call luahook.Inspection
---@field client luahook.describe.Client
---@field file string? The database, where it is a file.
---@field is_temporary boolean? The database lasts only as long as the command.
---@field changes boolean? Some statement has changed it.
---@field previous luahook.describe.Statement?
---@field package reported table<string, boolean>
---@field package depth integer
local Session = {}
Session.__index = Session

---@param command luahook.Command
---@param call luahook.Inspection
---@param client luahook.describe.Client
---@return luahook.describe.Session
function database.session(command, call, client)
  return setmetatable({ command = command, call = call, client = client, reported = {}, depth = 0 }, Session)
end

---@param phrase string
---@param word string
---@param fields table?
function Session:add_once(phrase, word, fields)
  if self.reported[phrase .. word] then return end
  self.reported[phrase .. word] = true
  self.call:add(phrase, word, fields)
end

---@param destruction luahook.describe.Destruction?
function Session:destroy(destruction)
  if not destruction or self.is_temporary then return end
  local fields = { statement = destruction.statement, file = self.file and self.command:path(self.file) }
  self:add_once("destroy database:{}", destruction.object, fields)
end

---@param statement luahook.describe.Statement
function Session:run_statement(statement)
  if statement.for_client then
    local is_known = self.client.client_command and self.client.client_command(self, statement.text)
    if not is_known then self:add_once("unknown:operand", statement.text) end
    return
  end
  self.previous = statement
  local kind, doubt = sql.classify(statement)
  local destruction = sql.destruction(statement)
  self:destroy(destruction)
  if doubt then self:add_once(doubt:find "%z" and "unknown:word" or "unknown:operand", doubt) end
  if kind == "change" then self.changes = true end
  if kind and not destruction and not self.file and not self.is_temporary then
    self:add_once(kind .. " database:{}", self.client.name)
  end
end

---@param text string?
function Session:run(text)
  for _, statement in ipairs(split(text or "", self.client)) do
    self:run_statement(statement)
  end
end

function Session:run_input()
  if self.reported.input then return end
  self.reported.input = true
  self:run(database.input(self.command, self.call))
end

---@param file string
function Session:run_file(file)
  if file == "-" or file == "/dev/stdin" then return self:run_input() end
  if self.reported["read:use" .. file] then return end
  self:add_once("read:use", file)
  if self.depth == DEEPEST_FILE then return self.call:add "run database:script" end
  self.depth = self.depth + 1
  self:run(database.file(self.command, self.call, file))
  self.depth = self.depth - 1
end

---Runs the values of the options for text and for files, and then the input.
---@param texts string[]
---@param files string[]
function Session:run_all(texts, files)
  for _, text in ipairs(texts) do
    self:run(text)
  end
  for _, file in ipairs(files) do
    self:run_file(file)
  end
  self:run_input()
end

return database
