-- Redaction by value after a call, as the project and its .env file grow.
local secrets = require "spec.secrets.support"
local support = require "spec.support"
local testing = require "luahook.testing"

local FILES_IN_A_FOLDER = { "index.ts", "view.tsx", "view.test.tsx", "types.ts", "style.css", "data.json", "README.md" }

-- Of each ten lines, three have a secret.
local function dotenv_of(count)
  local lines = {}
  for index = 1, count // 10 do
    table.insert(lines, ("API_KEY_%d=%s%d"):format(index, secrets.KEY, index))
    table.insert(lines, ("MAIL_%d_PASSWORD=tulip%d"):format(index, index))
    table.insert(lines, ("DATABASE_URL_%d=postgres://app:Winter202%d@localhost/app"):format(index, index))
    for setting = 1, 7 do
      table.insert(lines, ("SERVICE_%d_%d_URL=http://localhost:300%d"):format(index, setting, setting))
    end
  end
  return table.concat(lines, "\n")
end

local function project_of(folders, lines)
  local files = { [".env"] = dotenv_of(lines) }
  for index = 1, folders do
    for _, name in ipairs(FILES_IN_A_FOLDER) do
      files[("packages/%d/%d/%s"):format(index // 20, index, name)] = ""
    end
  end
  return secrets.project({ "PostToolUse/secrets.lua" }, files):repository()
end

return function(bench)
  local event = testing.bash("make test", support.read("host/json/scan.c"):sub(1, 2000))
  for _, size in ipairs { { 9, 0 }, { 90, 10 }, { 900, 10 }, { 9000, 10 }, { 90, 100 } } do
    local title = ("2 KB of output, with %d folders and %d lines of .env"):format(table.unpack(size))
    bench.race(title, project_of(table.unpack(size)), event, 300, { bench.TRUE, { "luahook", bench.run() } })
  end
end
