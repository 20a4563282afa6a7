local database = require "luahook.describe.database"
local set_of = require("luahook.describe.words").set_of

---Dot commands that only show something, or change how results look.
local HARMLESS <const> =
  set_of [[tables schema fullschema indexes indices databases dbinfo dump mode header headers width timer timeout
    separator nullvalue echo eqp explain stats changes bail print show help version quit exit]]

---Dot commands with one file, and what they do to it.
local ON_FILE <const> =
  { output = "write:replace", once = "write:replace", backup = "write:replace", save = "write:replace" }

---@param session luahook.describe.Session
---@param line string
---@return boolean?
local function dot_command(session, line)
  local name, rest = line:match "^%.(%a+)%s*(.*)"
  if not name or rest:find "%z" then return false end
  local file = rest:match "^['\"]?([^%s'\"|\\-][^%s'\"\\]*)['\"]?%s*$"
  if name == "shell" or name == "system" then
    session.call:run_shell(rest)
  elseif name == "read" and file then
    session:run_file(file)
  elseif ON_FILE[name] and file then
    if file ~= "stdout" then session.call:add(ON_FILE[name], file) end
  elseif not HARMLESS[name] then
    if name == "restore" then session:destroy { statement = ".restore", object = "table/*" } end
    session.changes = true
    return false
  end
  return true
end

local CLIENT <const> = { name = "sqlite", dot_commands = true, client_command = dot_command }

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local session, file = database.session(command, call, CLIENT), call.arguments[1] or ""
  session.is_temporary = file == "" or file == ":memory:"
  if not session.is_temporary then session.file = file:match "^file:([^?]*)" or file end
  local texts = command:values("-cmd", "--cmd", "-c", "-s")
  table.move(call.arguments, 2, #call.arguments, #texts + 1, texts)
  session:run_all(texts, command:values("-init", "--init", "-f"))
  if command.program == "duckdb" then call:unknown "reads any file that a query names as a table" end
  if not session.file then return end
  local writes = session.changes and not command:flag("-readonly", "--readonly")
  call:add(writes and "write" or "read:use", session.file)
end

local OPTIONS <const> = [[-ascii -bail -batch -box -cmd= -column -csv -echo -header -html -init= -json -line -list
  -markdown -newline= -nofollow -noheader -nullvalue= -quote -readonly -safe -separator= -stats -table -tabs -version]]

return {
  names = "sqlite sqlite3 litecli duckdb",
  syntax = "single-dash",
  options = OPTIONS .. " " .. OPTIONS:gsub("%-", "--") .. " -c= -s= -f=",
  inspect = inspect,
}
