-- Hooks in shell, Python and Node, in the real Claude Code before and after `luahook import`.
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local HOOKS = {
  ["hooks/guard.sh"] = [[
if grep -q '"command":"touch sh-'; then echo "The shell hook refuses." >&2; exit 2; fi
echo "Looks fine."]],
  ["hooks/start.sh"] = 'echo "Started in $(basename "$PWD")."',
  ["hooks/stop.sh"] = [[grep -q '"stop_hook_active":true' || { echo "Run the tests first." >&2; exit 2; }]],
  ["hooks/push.sh"] = "exit 2",
  ["hooks/check.py"] = [[
import json, sys
event = json.load(sys.stdin)
name, command = event["hook_event_name"], event.get("tool_input", {}).get("command", "")
def answer(**fields): print(json.dumps({"hookSpecificOutput": {"hookEventName": name, **fields}, "by": "python"}))
if name == "UserPromptSubmit": answer(additionalContext="Python saw: " + event["prompt"])
elif name == "PostToolUse" and "lint" in command: print(json.dumps({"decision": "block", "reason": "Lint failed."}))
elif "py-deny" in command: answer(permissionDecision="deny", permissionDecisionReason="Né, no.")
elif "py-ask" in command: answer(permissionDecision="ask", permissionDecisionReason="Sure?")
]],
  ["hooks/change.js"] = [[
const event = JSON.parse(require('fs').readFileSync(0, 'utf8'));
const hookEventName = event.hook_event_name;
const answer = fields => console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, ...fields } }, null, 2));
const { command } = event.tool_input, response = event.tool_response;
if (response?.stdout.includes('key=42')) answer({ updatedToolOutput: { ...response, stdout: 'key=hidden' } });
else if (response && command.includes('grumble')) { console.error('Node grumbles.'); process.exit(2); }
else if (command === 'echo npm') answer({ updatedInput: { command: 'echo pnpm' }, additionalContext: 'Use pnpm.' });
]],
}

local function command(line, rule) return { type = "command", command = line, ["if"] = rule } end

local PYTHON = command 'python3 "$CLAUDE_PROJECT_DIR/hooks/check.py"'
local NODE = { type = "command", command = "node", args = { "${CLAUDE_PROJECT_DIR}/hooks/change.js" }, timeout = 30 }

local SETTINGS = {
  SessionStart = { { matcher = "startup", hooks = { command "sh hooks/start.sh" } } },
  UserPromptSubmit = { { hooks = { PYTHON } } },
  PreToolUse = {
    { matcher = "Bash", hooks = { command "sh hooks/guard.sh", PYTHON, NODE } },
    { hooks = { command("sh hooks/push.sh", "Bash(touch if *)"), command("sh hooks/push.sh", "Write(*.lock)") } },
  },
  PostToolUse = { { matcher = "Bash", hooks = { PYTHON, NODE } } },
  Stop = { { hooks = { command "sh hooks/stop.sh" } } },
}

local COMMANDS = {
  "touch sh-1",
  "touch py-deny",
  "touch py-ask",
  "echo npm",
  "printf key=%d 42",
  "echo lint",
  "echo grumble",
  "true && A=1 touch if a",
  "timeout 5 touch if b",
  "echo c | xargs touch if",
  'sh -c "touch if d"',
  "touch iffy",
  "echo $(date)",
  "echo $HOME",
  "cat <<E\nx\nE",
  "cat <<'E'\nx\nE",
}

local function steps()
  local all = {}
  for index, line in ipairs(COMMANDS) do
    all[index] = { name = "Bash", input = { command = line } }
  end
  for _, path in ipairs { "src/a.lock", "src/a.txt" } do
    all[#all + 1] = { name = "Write", input = { file_path = "{{project}}/" .. path, content = "x" } }
  end
  return all
end

-- The lines of all that followed the prompt, with what differs between two projects and sessions masked.
local function told(project)
  support.claude(project, "Get to work", steps())
  local requests, lines = json.decode(project:read "~/client/requests.json"), {}
  local function add(value)
    if type(value) == "string" then
      lines[#lines + 1] = value:gsub(project.outside:gsub("%p", "%%%0"), ""):gsub("<total_tokens>%d+", "")
    elseif type(value) == "table" then
      add(value.text or value.content)
      for _, item in ipairs(value) do
        add(item)
      end
    end
  end
  add(requests[#requests].messages)
  return table.concat(lines, "\n")
end

-- The client says which command spoke, and whether in JSON. It also repeats a reason to go on that came in JSON.
local function without_labels(text)
  text = text:gsub("SessionStart:startup hook success", "SessionStart hook additional context")
  text = text:gsub("\nStop hook blocking error from command: [^\n]*\n?", "")
  return (text:gsub('blocking error from command: ".-": ', "blocking error: "))
end

local function project()
  local app = testing.project(HOOKS)
  app:write(".claude/settings.local.json", json.encode { hooks = SETTINGS })
  return app
end

describe("after luahook import", function()
  it("the real client tells the model the same", function()
    local imported = project()
    assert.contains(imported:shell('"$LUAHOOK" import --yes').stdout, "Moved 10 hooks")
    local before, after = told(project()), told(imported)
    for _, text in ipairs {
      "Started in project.",
      "Python saw: Get to work",
      "The shell hook refuses.",
      "Né, no.",
      "Sure?",
      "Use pnpm.",
      "key=hidden",
      "Lint failed.",
      "Node grumbles.",
      "No stderr output",
      "Run the tests first.",
    } do
      assert.contains(before, text)
    end
    assert.equal(without_labels(before), without_labels(after))
  end)

  it("a guard that crashes no longer lets the call through", function()
    local app = testing.project { ["guard.py"] = "import no_such_module" }
    local hooks = { PreToolUse = { { hooks = { command "python3 guard.py" } } } }
    app:write(".claude/settings.local.json", json.encode { hooks = hooks })
    support.claude(app, "Get to work", { { name = "Bash", input = { command = "touch before" } } })
    app:shell '"$LUAHOOK" import --yes'
    local report = support.claude(app, "Get to work", { { name = "Bash", input = { command = "touch after" } } })
    assert.same({ "", nil }, { app:read "before", app:read "after" })
    assert.contains(report.tools[1].text, "No module named 'no_such_module'")
  end)
end)
