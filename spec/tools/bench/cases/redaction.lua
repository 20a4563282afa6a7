-- Redaction by value after a call, in projects of three sizes. Their .env file has ordinary settings and three secrets.
local secrets = require "spec.secrets.support"
local support = require "spec.support"
local testing = require "luahook.testing"

local DOTENV = support.read "spec/fixtures/secrets/ordinary.txt"
  .. ("API_KEY=%s\nDB_PASSWORD=Winter2023!\nQUEUE_URL=amqp://app:tulip@queue\n"):format(secrets.KEY)

local FILES_IN_A_FOLDER = { "index.ts", "view.tsx", "view.test.tsx", "types.ts", "style.css", "data.json", "README.md" }

local function project_of(folders)
  local files = { [".env"] = DOTENV }
  for index = 1, folders do
    for _, name in ipairs(FILES_IN_A_FOLDER) do
      files[("packages/%d/%d/%s"):format(index // 20, index, name)] = ""
    end
  end
  return secrets.project({ "PostToolUse/secrets.lua" }, files):repository()
end

return function(bench)
  local event = testing.bash("make test", support.read("host/json/scan.c"):sub(1, 2000))
  for _, folders in ipairs { 9, 90, 900 } do
    local title = ("2 KB of output, in a project of %d folders"):format(folders)
    bench.race(title, project_of(folders), event, 300, { bench.TRUE, { "luahook", bench.run() } })
  end
end
