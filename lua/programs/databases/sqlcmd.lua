-- The other SQL clients. They differ in their options and in what a query can reach, so only what they destroy is
-- reported in full.
local database = require "luahook.describe.database"

local CLIENT <const> = { name = "sql", dollar_quotes = true }

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local texts = command:values("-e", "-q", "-Q", "--execute", "--query", "--command", "--sql")
  for _, argument in ipairs(call.arguments) do
    if argument:find "%s" then texts[#texts + 1] = argument end
  end
  database.session(command, call, CLIENT):run_all(texts, command:values("-f", "-i", "--file", "--queries-file"))
end

return {
  names = "sqlcmd sqlplus cockroach cqlsh clickhouse clickhouse-client snowsql trino presto beeline spark-sql",
  options = "-* -e= -f= -i= -q= -Q= --command= --execute= --file= --queries-file= --query= --sql=",
  effects = "run database:client",
  inspect = inspect,
}
