local support = require "spec.support"
local testing = require "luahook.testing"

local function random(size) return ("aB3dE6gH9k"):rep(size):sub(1, size) end

describe("hook.secrets", function()
  local project = support.hooks()
  local function redact(text)
    return support.evaluate(project, "return hook.secrets.redact(event.prompt)", testing.prompt(text))
  end

  for _, case in ipairs {
    { "id %s.", "AKIA" .. ("Q7"):rep(8), "AWS key" },
    { "use %s now", "ghp_" .. random(36), "GitHub token" },
    { [["a\n%s"]], "github_pat_" .. random(82), "GitHub token" },
    { "\27[1;31m%s\27[0m", "glpat-" .. random(20), "GitLab token" },
    { "%s", "sk-ant-api03-" .. random(90), "API key" },
    { "(%s)", "sk_live_" .. random(24), "Stripe key" },
    { "%s", "xoxb-1234567-" .. random(24), "Slack token" },
    { "?key=%s&q=1", "AIza" .. random(35), "Google key" },
    { "%s", "sk_test_" .. random(24), "Stripe key" },
    { "%s", "whsec_" .. random(24), "Stripe key" },
    { "%s", "xapp-1-" .. random(24), "Slack token" },
    { "hooks.slack.com/services/%s", random(24), "Slack token" },
    { "%s", "ya29." .. random(32), "Google key" },
    { "%s", "GOCSPX-" .. random(24), "Google key" },
    { "%s", "hf_" .. random(34), "package token" },
    { "%s", ("SG.%s.%s"):format(random(22), random(43)), "SendGrid key" },
    { "mariadb -p%s shop", "hunter", "password" },
    { "mongosh -p %s shop", "hunter", "password" },
    { "unzip -P %s a", "hunter", "password" },
    { "%s", "npm_" .. random(36), "package token" },
    { "%s", ("eyJ%s.eyJ%s.%s"):format(random(20), random(40), random(43)), "signed token" },
    { "postgres://app:%s@db/main", "p@ss", "password" },
    { "-H 'Authorization: Bearer %s' x", random(12), "access token" },
    { "mysql -u root -p%s shop", "hunter", "password" },
    { "tool --password '%s' -v", "two words", "password" },
    { "tool --db-password=%s -v", "hunter", "password" },
    { "docker login -u me -p %s example.invalid", "hunter", "password" },
    { "redis-cli -h db -a %s flushall", "hunter", "password" },
    { "sqlcmd -U sa -P '%s' -Q x", "hunter", "password" },
    { "ldapdelete -w %s cn=a", "hunter", "password" },
    { "keytool -storepass %s -list", "hunter", "password" },
    { "openssl rsa -passin pass:%s -in a", "hunter", "password" },
    { "ALTER USER app WITH PASSWORD '%s';", "two words", "password" },
    { "create user app identified by '%s';", "hunter", "password" },
    { "curl -s -u me:%s localhost", "hunter", "password" },
    { '{"password": "%s"}', "correcthorse", "password" },
    { "A=1\r\nDB_PASSWORD=%s\r\nB=2", "hunter", "secret" },
    { "db:\r\n  password: %s\r\n", "hunter", "secret" },
    { "APP_KEY=%s", random(32), "secret" },
    { "PGPASSWORD=%s psql", "hunter", "secret" },
    { 'export API_KEY="%s"', "two words", "secret" },
    { "aws_secret_access_key = %s\n", random(38) .. "/+", "secret" },
    { 'echo "API_KEY=%s" > f', "abc", "secret" },
    { "echo 'API_KEY=%s'>f", "abc", "secret" },
    { "${DB_PASSWORD:-%s}", "dev12345", "secret" },
    { 'x://app:${DB_PASSWORD:="%s"}/y', "hunter", "secret" },
    { '{"Env":["API_KEY=%s","HOME=/"]}', "abc", "secret" },
    { '{"a":{"Env":["API_KEY=%s"]},"b":1}', "abc", "secret" },
    { [[sh -c "API_KEY=\"%s\" run"]], "abc", "secret" },
    { [[printf "API_KEY=%s\nB=2\n"]], "abc", "secret" },
    { "(export API_KEY=%s); ls", "abc", "secret" },
    { "Set `API_KEY=%s` first", "abc", "secret" },
    { "/x?TOKEN=%s&page=2", "abc", "secret" },
    { "{token: %s}", random(12), "secret" },
    { "$(curl -u me:%s) x", "hunter", "password" },
    { 'run("tool --token %s")', "hunter", "password" },
    { "DB_PASSWORD=%s\n", [[a"b}c;d)e'f&g]], "secret" },
    { 'DB_PASSWORD="%s"', [[a\"b c]], "secret" },
    { "password: %s\n", "Summer2024Fun", "secret" },
    { "POSTGRES_PASSWORD: %s\n", "mysecretpassword", "secret" },
    { "Server=db;Password=%s;", "Summer2024Fun", "secret" },
    { "'password' => '%s',", "required4me|x", "password" },
    { "postgres://app:%s@db/main", "pass@word", "password" },
    { "  clientSecret: '%s',", random(16), "secret" },
  } do
    it("redacts " .. case[1]:gsub("%c", " ") .. " (" .. case[3] .. "), and only once", function()
      local expected = case[1]:format("[redacted " .. case[3] .. "]")
      assert.same({ expected, 1 }, { redact(case[1]:format(case[2])) })
      assert.same({ expected, 0 }, { redact(expected) })
    end)
  end

  it("redacts a private key, whole or cut short", function()
    local start = "-----BEGIN RSA PRIVATE" .. " KEY-----\n" .. (random(64) .. "\n"):rep(3)
    assert.equal("a\n[redacted private key]\nb", (redact("a\n" .. start .. "-----END RSA PRIVATE KEY-----\nb")))
    assert.equal("a\n[redacted private key]", (redact("a\n" .. start)))
  end)

  it("leaves code, placeholders and prose alone", function()
    local text = [[
      token = lexer.next2(); local password = form.password1, secret = base64.decode(text)
      API_KEY=$API_KEY TOKEN="${TOKEN}" PASSWORD=<yours> USE_TOKEN=true SECRET=os.getenv("X") DB_PASSWORD=
      password: SecretStr
      SORT_KEY=name, print("TOKEN=" .. token), print('SECRET=', secret)
      password: string; "password": "Password:", max_tokens: 100000, if TOKEN==3
      https://example.invalid:8080/a@b mkdir -p x; mysql -p shop; task-0123456789012345678901234567890123456789
      commit 0ff3e31c17f96058fc802516068f568a1b8ac3914 "-----BEGIN RSA PRIVATE KEY-----" starts a key]]
    assert.same({ text, 0 }, { redact(text) })
  end)

  for _, line in ipairs {
    "private_key: Ed25519PrivateKey",
    "def sign(private_key: Ed25519PrivateKey, password: Uint8Array) -> bytes:",
    "'password' => 'required|min:8',",
    '"api_key": "nullable|string|max:255"',
    "API_KEY: apiKey",
    "password: hashed_password",
    "let token = base64Value;",
    "# pass --token and a name",
    "usage: tool [--api-key API_KEY] (the --password option)",
    'url = "TOKEN="+token+"&a=1"',
    "${API_KEY:?set-v2-key} ${USE_TOKEN:-false}",
    "proto://username:password@host/",
    'FIXTURE = "ghp_abcdefghijklmnopqrstuvwxyz0123456789"',
  } do
    it("leaves alone: " .. line, function() assert.same({ line, 0 }, { redact(line) }) end)
  end

  it("agrees with the guard that the alphabet is no token", function()
    local guarded = testing.project()
    guarded.scripts = support.root .. "/scripts"
    assert.silent(guarded:run(testing.write("a_test.py", "ghp_1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ")))
    assert.asks(guarded:run(testing.write("a_test.py", "ghp_" .. random(36))), "credential")
  end)

  it("finds the first, with its kind and place", function()
    assert.same({ "secret", 9, 14 }, { support.evaluate(project, "return hook.secrets.find 'A_TOKEN=abcdef x'") })
    assert.is_nil(support.evaluate(project, "return (hook.secrets.find 'hello')"))
  end)

  it("redacts throughout a table, by value or by a field's name", function()
    local body = "return hook.secrets.redact { 'TOKEN=abcd', { n = 1, api_key = 'abcd12345', name = 'abcd12345' } }"
    local expected = { "TOKEN=[redacted secret]", { n = 1, api_key = "[redacted secret]", name = "abcd12345" } }
    assert.same({ expected, 2 }, { support.evaluate(project, body) })
  end)

  it("gets through long and repetitive text", function()
    for _, piece in ipairs {
      "a",
      "eyJ-",
      "token:",
      "TOKEN=a)",
      "TOKEN:-",
      "token: aB",
      "curl ",
      "://a:",
      "password='",
      "-----BEGIN PRIVATE KEY-----",
      "\\255",
    } do
      local body = "return (hook.secrets.redact(('%s'):rep(500000 // #'%s') .. '; ghp_%s'):sub(-40))"
      piece = piece:gsub("'", "\\'")
      assert.matches("%[redacted [%a ]+%]$", support.evaluate(project, body:format(piece, piece, random(36))))
    end
  end)
end)
