local database = require "luahook.describe.database"
local set_of = require("luahook.describe.words").set_of
local sql = require "luahook.describe.sql"

---Backslash commands that only show something, or change how results look.
local HARMLESS <const> = set_of [[l list x t a q c connect conninfo timing pset echo sf sv z g gx h ? encoding]]

---@param session luahook.describe.Session
---@param line string
---@return boolean?
local function backslash_command(session, line)
  local name, rest = line:match "^\\([%a!?]+)%+?%s*(.*)"
  if name == "!" then
    session.call:run_shell(rest)
    return true
  end
  -- A line can hold further commands, and text in backticks goes to a shell.
  if not name or rest:find "[\\`|]" then return false end
  if name == "i" or name == "include" then
    session:run_file(rest)
  elseif name == "o" or name == "out" or name:find "^gx?$" and rest ~= "" then
    if rest ~= "" then session.call:add("write:replace", rest) end
  elseif name:find "^d" or HARMLESS[name] then
    session:add_once("read database:{}", "postgres")
  else
    if name == "gexec" and session.previous then session:destroy(sql.destruction_in_strings(session.previous)) end
    return line:find "^\\set ON_ERROR_STOP %w+$" ~= nil
  end
  return true
end

local CLIENT <const> = { name = "postgres", dollar_quotes = true, client_command = backslash_command }

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local output = command:value("-o", "--output")
  if output and output:find "^|" then
    call:run_shell(output:sub(2))
  elseif output then
    call:add("write:replace", output)
  end
  database.session(command, call, CLIENT):run_all(command:values("-c", "--command"), command:values("-f", "--file"))
end

return {
  names = "psql pgcli ysqlsh usql",
  syntax = "abbreviates",
  options = [[-0 -1 -a -A -b -e -E -H -n -q -s -S -t -V -w -W -x -X -z -c= -d= -f= -F= -h= -o= -p= -P= -R= -T= -U= -v=
    --command= --csv --dbname= --echo-* --expanded --field-separator= --field-separator-zero --file= --host= --html
    --no-* --output= --password --port= --pset= --quiet --record-separator= --record-separator-zero --set= --single-*
    --table-attr= --tuples-only --username= --variable=]],
  variables = "PGPASSWORD PGUSER PGDATABASE PGHOST PGPORT PGSSLMODE PGCONNECT_TIMEOUT",
  when = { ["-l --list"] = "read database:postgres", ["-L= --log-file="] = "write:append" },
  inspect = inspect,
}
