local cli = require "spec.cli.support"
local support = require "spec.support"
local testing = require "luahook.testing"
local undo = require "spec.undo.support"

local function bash(command) return { name = "Bash", input = { command = command } } end

-- No reading of this script shows which file it changes.
local MIGRATION = [[
import glob, sqlite3
for name in glob.glob("*.d" + "b"):
    with sqlite3.connect(name) as database:
        database.execute("drop table orders")
]]

-- The guard would ask about these calls. Without it, the session is one in which the user says yes to all.
local function project_for(flags)
  local project = testing.project({ [".gitignore"] = "*.db\n", ["main.c"] = "old", ["migrate.py"] = MIGRATION })
  project:repository():write("main.c", "edited")
  project:write("notes/ideas.md", "ideas")
  undo.sh(project, [[python3 -c 'import sqlite3; sqlite3.connect("app.db").execute("create table orders (id)")']])
  cli.ok(project, "init " .. flags)
  project:write(".claude/luahook/luahook.json", '{"disabled":["guard"]}')
  return project
end

local function use_clients_store(project)
  project.env.XDG_STATE_HOME = undo.sh(project, "find ~/client -path '*/state/luahook' -printf %h")
end

describe("undo, with the real client,", function()
  it("brings back a deleted folder, an overwritten database and discarded edits", function()
    local project = project_for ""
    local database, notes = project:read "app.db", undo.tree(project, "notes")
    local report = support.claude(project, "Clean up", {
      bash "rm -rf notes && false",
      bash "python3 migrate.py",
      bash "git checkout -- .",
    })
    assert.same({ "old", nil }, { project:read "main.c", project:read "notes/ideas.md" })
    assert.not_equal(database, project:read "app.db")
    local shown = table.concat(report.notices, "\n")
    assert.contains(shown, "that call deleted notes/ideas.md. `luahook undo --id")
    assert.contains(shown, "that call discarded changes to main.c.")

    use_clients_store(project)
    undo.undo(project)
    assert.equal("edited", project:read "main.c")
    undo.undo(project)
    assert.equal(notes, undo.tree(project, "notes"))
    undo.undo(project, "app.db")
    assert.equal(database, project:read "app.db")
  end)

  it("lets the agent take back its own turn", function()
    local project = project_for ""
    local before = undo.tree(project, "notes main.c app.db")
    support.claude(project, "Try it", {
      { name = "Write", input = { file_path = "{{project}}/new.txt", content = "new" } },
      bash "python3 migrate.py && rm -r notes && git stash -q && touch ../ran",
      bash(project.binary .. " undo --turn"),
    })
    assert.same({ "", nil }, { project:read "../ran", project:read "new.txt" })
    assert.equal(before, undo.tree(project, "notes main.c app.db"))
  end)

  for client, case in pairs {
    codex = {
      { name = "exec_command", input = { cmd = "rm -r notes; echo new > main.c" } },
      "--dangerously-bypass-hook-trust --sandbox danger-full-access",
    },
    gemini = { { name = "run_shell_command", input = { command = "rm -r notes; echo new > main.c" } }, "--yolo" },
    copilot = {
      { name = "bash", input = { command = "rm -r notes; echo new > main.c", description = "Clean up" } },
      "--allow-all-tools",
    },
  } do
    it("works with " .. client, function()
      local project = project_for("--client " .. client)
      support.drive(client, project, "Clean up", { case[1] }, case[2])
      assert.equal("new\n", project:read "main.c")
      use_clients_store(project)
      local saved = undo.list(project).saved
      assert.same({ true, "prompt" }, { saved[1].ran, saved[2].kind })
      undo.undo(project)
      assert.same({ "edited", "ideas" }, { project:read "main.c", project:read "notes/ideas.md" })
    end)
  end
end)
