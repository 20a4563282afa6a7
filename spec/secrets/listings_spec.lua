local secrets = require "spec.secrets.support"
local sh = require("spec.undo.support").sh
local testing = require "luahook.testing"

local PASSWORD = "Winter2023!"
local DOTENV = "DB_PASSWORD=" .. PASSWORD
local SAVED = "~/.local/state/luahook/listings/*/*"

local function shown(app) return secrets.shown(app, PASSWORD) end

-- A project whose folders one search has listed and saved.
local function searched(files)
  local app = secrets.project({ "PostToolUse/secrets.lua" }, files)
  sh(app, "for i in $(seq 60); do mkdir -p apps/$i/src; done; sleep 0.05")
  shown(app)
  assert.contains(sh(app, "cat " .. SAVED), "apps/60/src")
  return app
end

-- Has the redactor run under these limits.
local function limit(app, limits)
  local handler = 'local handler = require("luahook.redaction").output(); handler.limits = { %s }; return handler'
  app:write(".claude/luahook/PostToolUse/secrets.lua", handler:format(limits))
end

local function log_of(app) return sh(app, "cat ~/.local/state/luahook/log.jsonl") end

-- A project with so many folders, all of them nearer than the secret file.
local function monorepo(folders)
  local app = secrets.project({ "PostToolUse/secrets.lua" }, { ["services/pay/api/v2/.env"] = DOTENV })
  sh(app, ("mkdir packages && cd packages && seq %d | xargs mkdir; sleep 0.05"):format(folders))
  return app
end

describe("the search for secret files, in a large project,", function()
  it("finds a file below thousands of folders, and later a new one there", function()
    local app = monorepo(1500)
    assert.equal("[redacted DB_PASSWORD]", shown(app))
    sh(app, "mkdir -p packages/1499/a/b/c && echo API_KEY=" .. secrets.KEY .. " > packages/1499/a/b/c/.env")
    assert.equal("[redacted API_KEY]", secrets.shown(app, secrets.KEY))
    assert.not_contains(log_of(app), "too large")
  end)

  it("goes on in the next call where its instructions ran low, and takes a new near folder first", function()
    local app = monorepo(4000)
    limit(app, "instructions = 1100000")
    assert.equal(PASSWORD, shown(app))
    assert.contains(log_of(app), "is too large to search whole for secret files")
    sh(app, "mkdir new && echo API_KEY=" .. secrets.KEY .. " > new/.env")
    assert.equal("[redacted API_KEY]", secrets.shown(app, secrets.KEY))
    for _ = 1, 4 do
      shown(app)
    end
    assert.equal("[redacted DB_PASSWORD]", shown(app))
  end)

  it("leaves out only the farthest folders past its limit, and takes them once there is room", function()
    local app = monorepo(50000)
    assert.equal(PASSWORD, shown(app))
    assert.contains(log_of(app), "is too large to search whole for secret files")
    sh(app, "mkdir new && echo API_KEY=" .. secrets.KEY .. " > new/.env")
    assert.equal("[redacted API_KEY]", secrets.shown(app, secrets.KEY))
    assert.equal("[redacted DB_PASSWORD]", secrets.shown(app, PASSWORD, "cd services/pay && npm test"))
    sh(app, "mv packages ~/packages")
    assert.equal("[redacted DB_PASSWORD]", shown(app))
  end)

  it("trusts what it knows of the far folders on a slow disk #strace", function()
    local app = monorepo(4000)
    shown(app)
    local slow = "strace -f -o ../trace -e trace=%%stat -e inject=%%stat:delay_enter=2000"
    local output = app:shell(slow .. ' "$LUAHOOK" run .claude/luahook', app:encode(testing.bash("make", PASSWORD)))
    assert.contains(output.stdout, "[redacted DB_PASSWORD]")
    local looked_at = tonumber(sh(app, "grep -c packages/ ../trace"))
    assert.is_true(looked_at > 900 and looked_at < 4000, looked_at)
  end)
end)

describe("the search for secret files, which remembers folders,", function()
  for what, command in pairs {
    ["a new file"] = "echo '%s' > apps/7/src/.env",
    ["a file in new folders"] = "mkdir -p apps/7/src/a/b && echo '%s' > apps/7/src/a/b/.env",
    ["a file that was renamed"] = "mv apps/7/src/settings apps/7/src/.env",
    ["a file whose folder was renamed"] = "mv apps/7/keep apps/7/secrets",
    ["a file that was changed in place"] = "echo '%s' >> apps/8/.env",
    ["a file in a folder whose time was set back"] = "echo '%s' > apps/7/src/.env; touch -r apps/9 apps/7/src",
  } do
    it("finds " .. what, function()
      local app = searched { ["apps/7/src/settings"] = DOTENV, ["apps/7/keep/db.txt"] = DOTENV, ["apps/8/.env"] = "" }
      assert.equal(PASSWORD, shown(app))
      sh(app, command:format(DOTENV))
      assert.matches("^%[redacted ", shown(app))
      sh(app, "sleep 0.05")
      assert.matches("^%[redacted ", shown(app))
    end)
  end

  it("forgets a folder that has gone, and finds it when it is back", function()
    local app = searched { ["apps/7/src/.env"] = DOTENV }
    sh(app, "mv apps/7 ~/away; sleep 0.05")
    assert.equal(PASSWORD, shown(app))
    assert.not_contains(sh(app, "cat " .. SAVED), "apps/7/src")
    sh(app, "mv ~/away apps/7")
    assert.equal("[redacted DB_PASSWORD]", shown(app))
  end)

  it("finds what lies below a folder that was away for a moment #strace", function()
    local app = searched { ["apps/7/src/deep/.env"] = DOTENV }
    sh(app, "touch apps/7/src/new; sleep 0.05")
    local away = "strace -f -o /dev/null -e inject=%%stat,open,openat:error=ENOENT -P "
      .. testing.quote(app:path "apps/7/src")
    local output = app:shell(away .. ' "$LUAHOOK" run .claude/luahook', app:encode(testing.bash("make", PASSWORD)))
    assert.not_contains(output.stdout, "redacted")
    assert.equal("[redacted DB_PASSWORD]", shown(app))
  end)

  it("reads a new near file before the far ones that it knew", function()
    local files = {}
    for index = 1, 40 do
      files[("apps/%d/src/.env"):format(index)] = ("# a comment %d\n"):format(index):rep(7000)
    end
    local app = searched(files)
    app:write("api/.env", DOTENV)
    assert.equal("[redacted DB_PASSWORD]", shown(app))
  end)

  it("searches a project that is reached through a link", function()
    local app = searched { ["apps/7/.env"] = DOTENV }
    sh(app, 'ln -s "$PWD" ~/link')
    app.env.CLAUDE_PROJECT_DIR = app.home .. "/link"
    local event = testing.bash("make", PASSWORD)
    event.cwd = app.home .. "/link"
    for _ = 1, 2 do
      assert.equal("[redacted DB_PASSWORD]", app:run(event).output.stdout)
    end
  end)

  it("skips installed packages and a tool's marked output, but not a project with that mark", function()
    local other = "API_KEY=" .. secrets.KEY
    local app = searched {
      ["env/lib/site-packages/tool/.env"] = other,
      ["target/CACHEDIR.TAG"] = "",
      ["target/debug/.env"] = other,
      ["CACHEDIR.TAG"] = "",
      ["apps/7/.env"] = DOTENV,
    }
    assert.equal(secrets.KEY .. " [redacted DB_PASSWORD]", secrets.shown(app, secrets.KEY .. " " .. PASSWORD))
  end)

  it("stores names alone, where only the user can read them", function()
    local app = searched { ["apps/7/.env"] = DOTENV }
    assert.equal("[redacted DB_PASSWORD]", shown(app))
    assert.equal("", app:shell("grep -rlF '" .. PASSWORD .. "' ~").stdout)
    assert.equal("600\n", sh(app, "stat -c %a " .. SAVED))
  end)

  it("lists every folder again if what it saved is damaged", function()
    for _, damage in ipairs { "truncate -s 900", "truncate -s 0", "sed -i s/[.]env/.xyz/" } do
      local app = searched { ["apps/7/.env"] = DOTENV }
      sh(app, damage .. " " .. SAVED)
      assert.equal("[redacted DB_PASSWORD]", shown(app))
    end
  end)

  it("works where nothing can be saved", function()
    local app = searched { ["apps/7/.env"] = DOTENV }
    sh(app, "rm -r ~/.local/state/luahook/listings && touch ~/.local/state/luahook/listings")
    assert.equal("[redacted DB_PASSWORD]", shown(app))
  end)

  it("goes on where it ran out of time on a slow disk #strace", function()
    local app = searched { ["apps/7/src/.env"] = DOTENV }
    limit(app, "seconds = 2")
    sh(app, "rm " .. SAVED)
    local function run_slowly()
      local slow = "strace -f -o /dev/null -e trace=getdents64 -e inject=getdents64:delay_enter=10000"
      local output = app:shell(slow .. ' "$LUAHOOK" run .claude/luahook', app:encode(testing.bash("make", PASSWORD)))
      assert.not_contains(output.stdout, PASSWORD)
      return output.stdout
    end
    local output = run_slowly()
    assert.contains(output, "withheld")
    for _ = 1, 10 do
      if output:find "withheld" then output = run_slowly() end
    end
    assert.contains(output, "[redacted DB_PASSWORD]")
  end)

  it("lists only the folder that has changed, in another session too #strace", function()
    local app = searched()
    sh(app, "touch apps/7/src/new")
    local command = 'strace -f -e trace=open,openat "$LUAHOOK" run .claude/luahook 2>&1 | grep -o "apps/[0-9/a-z]*"'
    local event = testing.bash("make", PASSWORD)
    event.session_id = "another"
    assert.equal("apps/7/src\n", app:shell(command, app:encode(event)).stdout)
  end)
end)
