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
    local starter = 'local handler = require("luahook.redaction").output()'
    app:write(
      ".claude/luahook/PostToolUse/secrets.lua",
      starter .. "; handler.limits = { seconds = 2 }; return handler"
    )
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

  it("lists only the folder that has changed #strace", function()
    local app = searched()
    sh(app, "touch apps/7/src/new")
    local command = 'strace -f -e trace=open,openat "$LUAHOOK" run .claude/luahook 2>&1 | grep -o "apps/[0-9/a-z]*"'
    assert.equal("apps/7/src\n", app:shell(command, app:encode(testing.bash("make", PASSWORD))).stdout)
  end)
end)
