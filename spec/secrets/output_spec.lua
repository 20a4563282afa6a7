local json = require "dkjson"
local secrets = require "spec.secrets.support"
local support = require "spec.support"
local testing = require "luahook.testing"

local KEY, OTHER, shown = secrets.KEY, secrets.OTHER, secrets.shown

local function project(files)
  return secrets.project({ "PostToolUse/secrets.lua", "PostToolUseFailure/secrets.lua" }, files)
end

local function with_key() return project { [".env"] = "API_KEY=" .. KEY .. "\n" } end

describe("redaction by value", function()
  it("replaces a value wherever it stands, tells the model, and stores nothing", function()
    local app = with_key()
    local result = app:run(testing.bash("make", ("a%sb %s%s %s"):format(KEY, KEY, KEY, OTHER)))
    assert.equal("a[redacted API_KEY]b [redacted API_KEY][redacted API_KEY] " .. OTHER, result.output.stdout)
    assert.adds_context(result, "Never write a mark")
    assert.equal("", app:shell("grep -rl " .. KEY .. " ~ .claude").stdout)
  end)

  it("covers a file that was read, and what an MCP tool returns", function()
    local app = with_key()
    local read = testing.tool("Read", { file_path = "a" }, { type = "text", file = { content = KEY, numLines = 1 } })
    assert.same({ content = "[redacted API_KEY]", numLines = 1 }, app:run(read).output.file)
    local blocks = testing.tool("mcp__notes__get", {}, { { type = "text", text = KEY } })
    assert.same({ { type = "text", text = "[redacted API_KEY]" } }, app:run(blocks).output)
  end)

  it("learns secret variables, and no others", function()
    local app = project()
    app.env.DEPLOY_TOKEN, app.env.BUILD = KEY, OTHER
    assert.equal("[redacted DEPLOY_TOKEN] " .. OTHER, shown(app, KEY .. " " .. OTHER))
  end)

  it("takes the longer of two values that start alike", function()
    local app = project { [".env"] = ("A_KEY=%s\nB_KEY=%s%s"):format(KEY, KEY, OTHER) }
    assert.equal("[redacted B_KEY] [redacted A_KEY]", shown(app, KEY .. OTHER .. " " .. KEY))
  end)

  for _, case in ipairs {
    { ".env", "\u{FEFF}export API_KEY = '%s' # live\r\n" },
    { ".env", '# old_key="%s"\nold_key=none' },
    { ".env", 'BROKEN="\nnonsense\nAPI_KEY="%s\n' },
    { ".env", "OPENAI=%s" },
    { ".env", 'AUTH_TOKEN="Bearer %s"' },
    { ".env", "DATABASE_URL=postgres://app:%s@db:5432/app" },
    { ".env", "SENTRY_DSN=https://%s@sentry.example/1" },
    { ".env", "FEED=https://example.com/feed?format=json&api_key=%s&page=1" },
    { ".env", "ALERTS=https://hooks.slack.com/services/T000/B000/%s" },
    { ".env", "STORAGE=AccountName=app;AccountKey=%s;Suffix=net" },
    { ".env", 'CREDENTIALS={"type": "service", "client_secret": "%s"}' },
    { ".ENV.Local", "TOKEN=%s" },
    { "a/b/c/d/e/f/production.env", "TOKEN=%s" },
    { ".envrc", "use node\nexport TOKEN=%s" },
    { ".npmrc", "//registry.example/:_authToken=%s" },
    { ".netrc", "machine example.com login me password %s" },
    { "config/secrets.yml", "production:\n  secret_key_base: %s" },
    { ".pgpass", "db:5432:app:app:%s\n" },
    { "secrets/db_password.txt", "%s\r\n" },
    { ".env", "DBPASS=%s" },
    { "config/master.key", "%s\n" },
    { "infra/prod.tfvars", 'db_password = "%s"' },
    { ".envrc", 'export API_KEY="${API_KEY:-%s}"' },
    { ".env", "UPSTREAM=${UPSTREAM_TOKEN:-%s}" },
    { ".env", "DATABASE=app:%s@tcp(db:3306)/app" },
    { ".secrets", "API_KEY=%s" },
    { ".envs/.production/.django", "API_KEY=%s" },
    { "secrets/default_token.txt", "%s" },
    { "secrets/ci/.netrc", "machine example.com login me password %s" },
    { "secrets/db.yaml", "api_key: %s" },
    { "secrets/prod/deploy.txt", "%s" },
    { "secrets.prod.json", '{ "apiKey": "%s" }' },
    { "k8s/db-secret.yaml", "stringData:\n  token: %s" },
    { "application-secrets.properties", "api.key=${API_KEY:%s}" },
    { "terraform.tfvars.json", '{ "passwords": ["%s"] }' },
    { "secrets.py", 'API_KEY: Final[str] = "%s"' },
    { "secrets.go", 'apiKey := "%s"' },
    { "secrets.php", "['api_key' => '%s']" },
    { "secrets.properties", "MAPS_API_KEY=%s" },
    { "lib/secrets.py", 'API_KEY = "%s"' },
    { "lib/secrets.py", "# old api_key: %s" },
    { "lib/secrets.js", 'const feed = "https://example.com/feed?page=1&token=%s"' },
    { "tls/server.key", "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n" },
    { "service-account.json", [[{"private_key": "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"}]] },
  } do
    it(
      ("learns from %s with %q"):format(case[1], case[2]),
      function()
        assert.matches(
          "^<%[redacted [%w_.]+%]>$",
          shown(project { [case[1]] = case[2]:format(KEY) }, "<" .. KEY .. ">")
        )
      end
    )
  end

  it("learns from UTF-16, and knows a value as such a file prints it", function()
    local function wide(text) return (text:gsub(".", "%0\0")) end
    local app = project { [".env"] = "\255\254" .. wide("API_KEY=" .. KEY .. "\r\n") }
    assert.equal("[redacted API_KEY]", shown(app, KEY))
    assert.equal("A=[redacted API_KEY]", shown(app, wide("A=" .. KEY)))
    app:write("a.tfvars", "\255\254" .. wide 'password = "Autumn2022!"')
    assert.equal('password = "[redacted password]"', shown(app, wide 'password = "Autumn2022!"'))
  end)

  it("knows a password with accents from a file that is not UTF-8", function()
    local latin = "DB_PASSWORD=Gr\252\223e2024!"
    for _, content in ipairs { latin, "\255\254" .. latin:gsub(".", "%0\0") } do
      local app = project { [".env"] = content }
      for _, value in ipairs { "Grüße2024!", "Gr\u{FFFD}\u{FFFD}e2024!" } do
        assert.equal("DB_PASSWORD=[redacted DB_PASSWORD]", shown(app, "DB_PASSWORD=" .. value))
      end
    end
  end)

  it("learns from the main checkout in a worktree", function()
    local app = project { ["api/.env"] = "API_KEY=" .. KEY, [".gitignore"] = ".env" }
    app:repository():shell "git worktree add -q ~/tree"
    app.env.CLAUDE_PROJECT_DIR = app.home .. "/tree"
    local event = testing.bash("make", KEY)
    event.cwd = app.home .. "/tree"
    assert.equal("[redacted API_KEY]", app:run(event).output.stdout)
  end)

  it("learns from a secret file or a folder outside the project that the call reads", function()
    local app = project { ["~/.aws/credentials"] = "aws_secret_access_key = " .. KEY, ["~/b/.env"] = "TOKEN=" .. OTHER }
    assert.equal("[redacted aws_secret_access_key]", shown(app, KEY, "cat ~/.aws/credentials"))
    assert.equal("[redacted TOKEN]", shown(app, OTHER, "grep -r TOKEN ~/b"))
  end)

  it("searches below the agent's folder and a searched one, where the project's search skips them", function()
    local app = project { ["vendor/api/a/b/.env"] = "API_KEY=" .. KEY }
    assert.equal(KEY, shown(app, KEY))
    assert.equal("[redacted API_KEY]", shown(app, KEY, "grep -r KEY vendor/api"))
    local event = testing.bash("make", KEY)
    event.cwd = app:path "vendor/api"
    assert.equal("[redacted API_KEY]", app:run(event).output.stdout)
  end)

  it("learns from a worktree inside the project", function()
    local app = project { [".claude/worktrees/fix/api/.env"] = "API_KEY=" .. KEY }
    assert.equal("[redacted API_KEY]", shown(app, KEY, "grep -r KEY ."))
  end)

  it("counts the copies of a file in worktrees once toward its limit", function()
    local files = { ["a/b/c/d/e/.env"] = "API_KEY=" .. KEY }
    for index = 1, 60 do
      files[(".claude/worktrees/%d/.env"):format(index)] = ("# a comment\n"):rep(6000)
    end
    assert.equal("[redacted API_KEY]", shown(project(files), KEY))
  end)

  it("learns from a file in a folder of secrets that has a copy elsewhere", function()
    local app = project { ["db-secret.txt"] = KEY, ["deploy/secrets/db-secret.txt"] = KEY }
    assert.equal("[redacted db-secret.txt]", shown(app, KEY))
  end)

  it("searches a folder outside the project in which the agent is, or starts a program", function()
    local app = project { ["~/api/config/.env"] = "API_KEY=" .. KEY }
    assert.equal("[redacted API_KEY]", shown(app, KEY, "cd ~/api && npm test"))
    assert.equal(KEY, shown(app, KEY, "cd ~ && npm test"))
    local event = testing.bash("ls", KEY)
    event.cwd = app.home .. "/api"
    assert.equal("[redacted API_KEY]", app:run(event).output.stdout)
  end)

  it("searches a folder that the call names after many others", function()
    local files = { ["~/other/.env"] = "API_KEY=" .. KEY }
    for index = 1, 30 do
      files[("packages/%d/index.js"):format(index)] = ""
      files[("packages/%d.md"):format(index)] = ""
    end
    assert.equal("[redacted API_KEY]", shown(project(files), KEY, "grep -r KEY packages/* ~/other"))
  end)

  it("knows each usual kind of key, and one that JSON escapes", function()
    for _, value in ipairs {
      "9f86d081884c7d659a2feaa0c55ad015",
      "3f2504e0-4f89-41d3-9a0c-0305e82c3301",
      "/k8Jq+2Vx0mZr7Lw/Tn5Yc1Hd9Bf3Gs6Pa4Ue8Ro",
      "xkqzvbwjfhtpmdgr",
      "Tr0ub4dor&3x!",
      'k7"Vq\\2Lx9$mZ#r4',
    } do
      local app = project { [".env"] = ("PASSWORD='%s'"):format(value) }
      assert.equal('[redacted PASSWORD] "[redacted PASSWORD]"', shown(app, value .. " " .. json.encode(value)))
    end
  end)

  it("replaces a distinctive password in output that has no other sign of one", function()
    for _, value in ipairs { "Winter2023!", "blue-42-sky", "moon@stars", "Winter(23)", "Grüne-Wiese" } do
      local app = project { ["api/.env"] = "DB_PASSWORD=" .. value }
      for _, form in ipairs { "%s", "redis-cli -a %s", "mysql -uroot -p%s app", ("and so on "):rep(200) .. "%s" } do
        assert.equal(form:format "[redacted DB_PASSWORD]", shown(app, form:format(value)))
      end
    end
  end)

  for _, line in ipairs {
    "API_PASSWORD=${API_PASSWORD:-%s}",
    "DATABASE_DSN=app:%s@tcp(db:3306)/app",
    "NEO4J_AUTH=neo4j/%s",
    "PASSWORD_KEYCLOAK=%s",
    "password: %s until March",
    "# the old password: %s until March",
    "DB_USER=app\nDB_PASSWORD=%s\nDATABASE_URL=pg://app:%s@db/app",
  } do
    it(("learns a password from %q"):format(line), function()
      local app = project { [".env"] = line:gsub("%%s", "Walrus9912") }
      assert.matches("^<%[redacted [%w_]+%]>$", shown(app, "<Walrus9912>"))
    end)
  end

  it("replaces all the words of a password without quotes", function()
    local app = project { [".env"] = "APP_SECRET=blue whale", ["secrets.yml"] = "password: red fox den # live" }
    local text = "APP_SECRET=%s\npassword: %s # live"
    local expected = text:format("[redacted APP_SECRET]", "[redacted password]")
    assert.equal(expected, shown(app, text:format("blue whale", "red fox den")))
  end)

  it("learns a password under any name that can have one", function()
    local app = project { ["prod.tfvars"] = 'dbpass = "Winter2023!"\nftppass = "tulip"' }
    assert.equal("-a [redacted dbpass]", shown(app, "-a Winter2023!"))
    assert.equal("ftppass [redacted ftppass]", shown(app, "ftppass tulip"))
  end)

  it("knows a private key in a text that comes after plain ones", function()
    local app = project { ["tls.key"] = ("-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"):format(KEY) }
    local blocks = testing.tool("mcp__notes__get", {}, { "Winter2023!", KEY })
    assert.same({ "Winter2023!", "[redacted PRIVATE_KEY]" }, app:run(blocks).output)
  end)

  it("replaces a password that a person chose, where the output shows it as one", function()
    local lines =
      "DB_PASSWORD=%s\nSMTP_PASS='%s'\nURL=postgres://app:%s@db/app\nPG_PASSWORD=postgres\nA_PASSWORD=test1234"
    local text = lines:format("Summer2024", "moon&stars", "hunter22")
    local app = project { [".env"] = text }
    assert.equal(lines:format("[redacted DB_PASSWORD]", "[redacted SMTP_PASS]", "[redacted URL]"), shown(app, text))
    assert.equal("to pg://app:[redacted URL]@db", shown(app, "to pg://app:hunter22@db"))
    app.env.PGPASSWORD = "Winter2025"
    assert.equal("PGPASSWORD=[redacted PGPASSWORD]", shown(app, "PGPASSWORD=Winter2025"))
  end)

  it("replaces a short or wordy password after its name or in an address, and nowhere else", function()
    local app = project {
      [".env"] = "DB_PASSWORD=tulip\nJWT_SECRET='blue whale song'\nURL=redis://:abc12@cache\nPASSWORD_HINT=flower",
      ["config/secrets.yml"] = "smtp_pass: daisy",
      [".netrc"] = "machine example.com login me password poppy",
    }
    for text, name in pairs {
      ["./.env:DB_PASSWORD=<tulip>\r\n"] = "DB_PASSWORD",
      ['declare -x DB_PASSWORD="<tulip>"'] = "DB_PASSWORD",
      ['{\\"DB_PASSWORD\\": \\"<tulip>\\"}'] = "DB_PASSWORD",
      ["cannot reach pg://app:<tulip>@db"] = "DB_PASSWORD",
      ["JWT_SECRET='<blue whale song>'"] = "JWT_SECRET",
      ["URL=redis://:<abc12>@cache"] = "URL",
      ["[DB_PASSWORD] => <tulip>"] = "DB_PASSWORD",
      ["${DB_PASSWORD:-<tulip>}"] = "DB_PASSWORD",
      ["- name: DB_PASSWORD\n  value: <tulip>"] = "DB_PASSWORD",
      ["  smtp_pass: <daisy>"] = "smtp_pass",
      ["login me password <poppy>"] = "password",
    } do
      assert.equal(text:gsub("<.*>", "[redacted " .. name .. "]"), shown(app, (text:gsub("<(.*)>", "%1"))))
    end
    local other = "A tulip. DB_PASSWORD=tulips OLD_DB_PASSWORD=tulip PASSWORD_HINT=flower http://tulip:80"
    assert.equal(other, shown(app, other))
  end)

  it("takes no password for a placeholder because of a word in it", function()
    for _, value in ipairs { "MyPassword2024!", "Greatest2024!", "AcmeSecret#77", "$ecure!Tree42", "Str0ng!Passw" } do
      for _, name in ipairs { "DB_PASSWORD_LIVE", "DBPASS", "DB_PW" } do
        local line = name .. "='%s'"
        local text = line:format(value)
        assert.equal(line:format("[redacted " .. name .. "]"), shown(project { [".env"] = text }, text))
      end
    end
  end)

  it("replaces a password made of `pass` and other filler after its name", function()
    local text = "DB_PASSWORD=MyPass123!"
    assert.equal("DB_PASSWORD=[redacted DB_PASSWORD]", shown(project { [".env"] = text }, text))
  end)

  it("knows a value as programs escape it", function()
    local app =
      project { [".env"] = "PASSWORD='Kq7$vL2&Zx9!'\nURL=pg://app:Zt8%40kQ2mVx7@db\nSQL=User=a;Password=Tr0ub&4dor;" }
    for _, value in ipairs { "Kq7$$vL2&Zx9!", "Kq7\\$vL2&Zx9!", "Kq7$vL2\\u0026Zx9!", "Kq7%24vL2%26Zx9%21" } do
      assert.equal("password: [redacted PASSWORD]", shown(app, "password: " .. value))
    end
    app:write(".env.local", ("AWS_KEY=%s/%s"):format(KEY, OTHER))
    assert.equal("[redacted AWS_KEY]", shown(app, KEY .. "\\/" .. OTHER))
    assert.equal("password: [redacted URL] [redacted SQL]", shown(app, "password: Zt8@kQ2mVx7 Tr0ub&4dor"))
  end)

  it("goes on past secret files that are huge, binary or no files at all", function()
    local app = project {
      [".env.big"] = ("A_KEY=" .. OTHER .. "\n"):rep(200000),
      [".env.line"] = ("key="):rep(20000) .. OTHER:rep(20000),
      ["binary.key"] = ("\0\255\254" .. OTHER):rep(1000),
      ["deep/.env"] = "API_KEY=" .. KEY,
    }
    app:shell "mkfifo .env.pipe; mkdir .env; ln -s .env.loop .env.loop; ln -s . again"
    assert.equal("[redacted API_KEY]", shown(app, KEY))
  end)

  it("goes on past secret files of any syntax", function()
    local pieces = { "password", "API_KEY", "X_AUTH", "a1", OTHER, "${", ":-", "://", "@tcp(", "=>", "\r\n", "\255" }
    for character in ("=:\"'[]{}#;&?!*@%-/\\ \t\n\0"):gmatch "." do
      table.insert(pieces, character)
    end
    math.randomseed(1)
    local files = { ["deep/.env"] = "API_KEY=" .. KEY }
    for _, name in ipairs { ".env", "secrets.py", "secrets.yml", ".pgpass", ".netrc" } do
      files[name] = ("."):rep(30000):gsub(".", function() return pieces[math.random(#pieces)] end)
    end
    assert.equal("[redacted API_KEY]", shown(project(files), KEY))
  end)

  it("handles a huge output with binary data, and thousands of secrets", function()
    local lines = {}
    for index = 1, 5000 do
      lines[index] = ("KEY_%d=%s%d."):format(index, OTHER, index)
    end
    local app = project { [".env"] = table.concat(lines, "\n") .. "\nAPI_KEY=" .. KEY }
    local filler = ("\0\1" .. KEY:reverse()):rep(100000)
    assert.is_true(shown(app, filler .. KEY) == filler .. "[redacted API_KEY]")
  end)

  it("looks at no file for a short output that cannot hold a secret", function()
    local loaded = support.evaluate(
      project(),
      [[require("luahook.redaction").output().run { tool_response = { stdout = "nothing to commit in src/main.c" } }
        return package.loaded["luahook.secrets.sources"] ~= nil]]
    )
    assert.is_false(loaded)
  end)

  it("does what each other client allows", function()
    local app = with_key()
    local function answer(client, name, tool, response)
      local event = { hook_event_name = name, cwd = app.root, tool_name = tool, tool_response = response }
      event.tool_input = { command = "make" }
      local output = app:shell('"$LUAHOOK" run .claude/luahook --client ' .. client, json.encode(event))
      assert.not_contains(output.stdout .. output.stderr, KEY)
      return output.stdout .. output.stderr
    end
    local failed = { llmContent = "is " .. KEY, error = { message = "is " .. KEY } }
    assert.contains(answer("codex", "PostToolUse", "Bash", "is " .. KEY), "is [redacted API_KEY]")
    assert.contains(answer("gemini", "AfterTool", "run_shell_command", { llmContent = KEY }), "[redacted API_KEY]")
    assert.contains(answer("gemini", "AfterTool", "run_shell_command", failed), "is [redacted API_KEY]")
    assert.contains(answer("hawa", "PostToolUse", "Bash", { stdout = KEY }), "has seen the value of API_KEY")
  end)
end)
