local json = require "dkjson"
local secrets = require "spec.secrets.support"
local testing = require "luahook.testing"

describe("a redaction mark", function()
  local project = secrets.project({ "PreToolUse/secrets.lua" }, {
    [".env"] = "API_KEY=" .. secrets.KEY .. "\n",
    ["notes.md"] = "The key is " .. secrets.KEY .. ".\n",
    ["mask_spec.js"] = 'expect("[redacted API_KEY]")',
  })

  local function write(path, content)
    return project:run(testing.tool("Write", { file_path = project:path(path), content = content }))
  end

  local function edit(path, old, new)
    return project:run(testing.tool("Edit", { file_path = project:path(path), old_string = old, new_string = new }))
  end

  local function bash(command) return project:run(testing.bash(command)) end

  it("is refused in place of a value in a file", function()
    assert.denies(write(".env", "API_KEY=[redacted API_KEY]\nPORT=1\n"), "in place of the real value")
    assert.denies(write("notes.md", "The key is [redacted API_KEY].\nMore."))
    assert.denies(write("api/.env", "TOKEN=[redacted secret]"))
    assert.denies(edit("config.py", "key = None", 'key = "[redacted API_KEY]"'))
  end)

  it("is refused in place of a value in a command", function()
    assert.denies(bash "cat > .env <<'EOF'\nAPI_KEY=[redacted API_KEY]\nEOF")
    assert.denies(bash "echo 'API_KEY=[redacted API_KEY]' | tee -a .env.local")
    assert.denies(bash "sed -i 's/^OLD=.*/OLD=[redacted API_KEY]/' .env")
    assert.denies(bash "curl -H 'Authorization: Bearer [redacted API_KEY]' https://api.example.com")
    assert.denies(bash "API_KEY='[redacted API_KEY]' npm start")
  end)

  it("is refused in a patch from Codex CLI", function()
    local patch = "*** Begin Patch\n*** Add File: .env\n+API_KEY=[redacted API_KEY]\n*** End Patch"
    local event = {
      hook_event_name = "PreToolUse",
      cwd = project.root,
      tool_name = "apply_patch",
      tool_input = { command = patch },
    }
    local result = project:shell('"$LUAHOOK" run .claude/luahook --client codex', json.encode(event))
    assert.contains(result.stderr, "in place of the real value")
  end)

  it("may be spoken of, searched for and taken out", function()
    assert.silent(write("README.md", "The agent sees `API_KEY=[redacted API_KEY]`."))
    assert.silent(bash "cat >> README.md <<'EOF'\nAPI_KEY=[redacted API_KEY]\nEOF")
    assert.silent(write("log.js", '// Logs show key=[redacted API_KEY].\nconst mark = "[redacted NAME]"'))
    assert.silent(write("mask_spec.js", 'expect("[redacted API_KEY]").ok'))
    assert.silent(bash "grep -rF '[redacted API_KEY]' .")
    assert.silent(bash "git commit -m 'Explain KEY=[redacted API_KEY]'")
    assert.silent(edit(".env", "OLD=[redacted API_KEY]", "OLD="))
  end)
end)
