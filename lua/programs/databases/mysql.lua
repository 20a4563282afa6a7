local database = require "luahook.describe.database"

local CLIENT <const> = { name = "mysql", escapes = true, hash_comments = true }

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local texts, files = command:values("-e", "--execute", "--init-command"), command:values "--file"
  for index, text in ipairs(texts) do
    local file = text:match "^%s*source%s+([^%s;]+);?%s*$"
    if file then
      texts[index], files[#files + 1] = "", file
    end
  end
  database.session(command, call, CLIENT):run_all(texts, files)
end

return {
  names = "mysql mariadb mycli mysqlsh",
  options = [[-A -B -E -f -H -N -n -r -s -t -v -X -p? -D= -e= -h= -P= -S= -u= --batch --connect-timeout= --database=
    --default-character-set= --execute= --file= --force --host= --html --init-command= --local-infile? --login-path=
    --password? --port= --protocol= --raw --silent --skip-* --socket= --sql --ssl* --table --uri= --user= --verbose
    --vertical --xml]],
  variables = "MYSQL_PWD MYSQL_HOST MYSQL_TCP_PORT",
  when = {
    ["--defaults-file= --defaults-extra-file="] = "read:use, run database:configuration",
    ["--tee="] = "write:append",
  },
  inspect = inspect,
}
