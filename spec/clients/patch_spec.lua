local clients = require "spec.support.clients"
local support = require "spec.support"
local testing = require "luahook.testing"

local function project(scripts) return clients.project("codex", scripts) end
local function wrapped(body) return "*** Begin Patch\n" .. body .. "\n*** End Patch\n" end
local function patch(body) return testing.tool("apply_patch", { command = wrapped(body) }) end

local function files_in(event)
  local app, files = project(), {}
  for _, shown in ipairs(clients.shown(app, "PreToolUse", event)) do
    local file = shown.tool_input.file_path
    files[#files + 1] = file and file:sub(1, #app.root) == app.root and file:sub(#app.root + 2) or file
  end
  return files
end

local function guarded(event)
  local app = project()
  app.scripts = support.root .. "/scripts"
  return clients.run(app, event)
end

describe("a patch from Codex CLI", function()
  it("is a Write or an Edit for each file", function()
    local app, calls = project(), {}
    for index, event in ipairs(clients.shown(app, "PreToolUse", clients.captured(app, "PreToolUse.apply_patch"))) do
      local input = event.tool_input
      calls[index] = { event.tool_name, input.patch_action, input.file_path, input.content or input.new_string }
    end
    assert.same({
      { "Write", "add", app:path "notes.txt", "hello\n" },
      { "Edit", "update", app:path "src/main.c", "int main(void) { return 1; }\n" },
      { "Edit", "delete", app:path "old.txt", "" },
      { "Edit", "delete", app:path "m.txt", "" },
      { "Edit", "move", app:path "docs/m.txt", "n\n" },
    }, calls)
  end)

  it("has its context in both strings of an Edit", function()
    local input =
      clients.shown(project(), "PreToolUse", patch "*** Update File: a\n@@ f\n one\n-two\n+2\n\n four")[1].tool_input
    assert.same({ "one\ntwo\n\nfour\n", "one\n2\n\nfour\n" }, { input.old_string, input.new_string })
  end)

  it("leaves out, once applied, the files that are gone", function()
    local app, files = project(), {}
    for index, event in ipairs(clients.shown(app, "PostToolUse", clients.captured(app, "PostToolUse.apply_patch"))) do
      files[index] = event.tool_response.filePath
    end
    assert.same({ app:path "notes.txt", app:path "src/main.c", app:path "docs/m.txt" }, files)
  end)

  for body, expected in pairs {
    ["  *** Add File: a b  \r\n+x\r\n\t*** Add File:  c\n+x"] = { "a b", " c" },
    ["\u{A0}*** Add File: é\u{2003}\u{85}\n+x"] = { "é" },
    ["*** Add File: .e\tn\rv\n+x\n*** Add File: \t/a\n+x"] = { ".env", "a" },
    ["*** Add File: ~/a\n+x\n*** Add File: src/../b\n+x\n*** Delete File: /etc/c"] = { "~/a", "b", "/etc/c" },
    ["*** Add File: a\n+*** Add File: text"] = { "a" },
    ["*** Update File: a\n@@\n-x\n *** Add File: context\n+y"] = { "a" },
    ["*** Update File: a\n@@\n-x\n*** End of File\n *** Add File: b\n+y"] = { "a", "b" },
  } do
    it(
      ("names the files that Codex would in %q"):format(body),
      function() assert.same(expected, files_in(patch(body))) end
    )
  end

  it("meets `path` with each file, and the handler sees the one that matched", function()
    local source = support.returning("{ deny = event.tool_input.file_path }", 'matcher = "Write|Edit", path = "db/**"')
    local app = project { ["PreToolUse.lua"] = source }
    assert.equal(app:path "db/b", clients.run(app, patch "*** Add File: a\n+x\n*** Delete File: db/b").reason)
    assert.denies(clients.run(app, patch "*** Update File: a\n*** Move to: db/a\n@@\n-x\n+y"))
    assert.silent(clients.run(app, patch "*** Add File: a\n+db/b"))
  end)

  it("meets the guard with each file", function()
    assert.denies(guarded(patch "*** Add File: a\n+x\n*** Add File: .codex/hooks.json\n+{}"), "agent-settings")
    assert.denies(guarded(patch "*** Add File: a\n+x\n*** Update File: .env\n*** Move to: b\n@@\n x"), "secret-read")
    assert.silent(guarded(patch "*** Add File: a\n+git reset --hard\n*** Delete File: b"))
  end)

  it("meets a sandboxed handler with each file", function()
    local app = project { ["PreToolUse.lua"] = support.returning('{ deny = "Not there." }', 'path = "db/**"') }
    assert.denies(clients.run(app, patch "*** Delete File: a\n*** Delete File: db/b", "--sandbox"), "Not there.")
  end)

  it("gets one answer, in which repeated text stands once", function()
    local app = project { ["PreToolUse.lua"] = support.returning "event.tool_input.content:sub(1, -2)" }
    assert.equal(
      "data\na",
      clients.run(app, patch "*** Add File: 1\n+data\n*** Add File: 2\n+a\n*** Add File: 3\n+data").context
    )
  end)

  it("is approved only where every file is", function()
    local app = project { ["PermissionRequest.lua"] = support.returning("{ allow = true }", 'path = "docs/**"') }
    local function request(first, second)
      local event = patch(("*** Delete File: %s\n*** Delete File: %s"):format(first, second))
      event.hook_event_name = "PermissionRequest"
      return clients.run(app, event)
    end
    assert.allows(request("docs/a", "docs/b"))
    assert.silent(request("docs/a", "b"))
    assert.silent(request("a", "docs/b"))
  end)

  it("is refused where a handler rewrites one file, even with an approval", function()
    local source = support.returning('{ allow = true, rewrite = { content = "new" } }', 'rewrites = true, path = "a"')
    local result = clients.run(project { ["PreToolUse.lua"] = source }, patch "*** Add File: a\n+x\n*** Delete File: b")
    assert.denies(result, '"content":"new"')
    assert.is_nil(result.input)
  end)

  it(
    "is refused past 10,000 files",
    function() assert.denies(clients.run(project(), patch(("*** Delete File: a\n"):rep(10001))), "at most 10,000") end
  )
end)

describe("a patch in a shell command from Codex CLI", function()
  local text = wrapped "*** Add File: a\n+x"

  it("is seen after the command itself, in the folder where it would apply", function()
    assert.same({ "src/a" }, files_in(testing.bash("true; cd src && apply_patch <<'EOF'\n" .. text .. "EOF")))
    assert.same({ "a" }, files_in(testing.bash("applypatch '" .. text .. "'")))
    assert.same({ "a" }, files_in(testing.bash("cat <<'EOF' | apply_patch\n" .. text .. "EOF")))
    assert.denies(guarded(testing.bash("git reset --hard; apply_patch '" .. text .. "'")), "git")
  end)

  it("is refused where its files cannot be known", function()
    for _, command in ipairs { "apply_patch < change", 'apply_patch "$P"', 'cd "$D"; apply_patch \'' .. text .. "'" } do
      assert.denies(clients.run(project(), testing.bash(command)), "Use the apply_patch tool")
    end
  end)

  it("is not found in mere text", function()
    assert.same({}, files_in(testing.bash("echo apply_patch '" .. text .. "'")))
    assert.silent(clients.run(project(), testing.bash "grep -r apply_patch ."))
  end)
end)
