-- What the project's own specs add to luahook.testing.
local json = require "dkjson"
local lfs = require "lfs"
local testing = require "luahook.testing"

local M = { root = lfs.currentdir(), corpus = os.getenv "LUAHOOK_CORPUS", sanitized = os.getenv "LUAHOOK_SANITIZED" }

M.result = require("luahook.testing.project").result

M.EVENTS = {}
for name in
  ([[SessionStart Setup SessionEnd UserPromptSubmit UserPromptExpansion PreToolUse PermissionRequest
  PermissionDenied PostToolUse PostToolUseFailure PostToolBatch PreSkillShellCommand Stop StopFailure Interrupt
  SubagentStart SubagentStop TaskCreated TaskCompleted TeammateIdle PreCompact PostCompact PreModelSwitch
  PostModelSwitch Elicitation ElicitationResult Notification MessageDisplay InstructionsLoaded ConfigChange CwdChanged
  FileChanged DirectoryAdded WorktreeCreate WorktreeRemove]]):gmatch "%a+"
do
  M.EVENTS[#M.EVENTS + 1] = name
end

function M.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

-- An absolute path without its `.` and `..`, as text.
function M.folded(path)
  local names = {}
  for name in path:gmatch "[^/]+" do
    if name == ".." then
      table.remove(names)
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  return "/" .. table.concat(names, "/")
end

-- The sorted names in a folder.
function M.list(folder)
  local names = {}
  for name in lfs.dir(folder) do
    if name:sub(1, 1) ~= "." then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

-- A project whose scripts directory, .claude/luahook, holds these files.
function M.hooks(scripts, files)
  local project = testing.project(files)
  project.scripts = project:path ".claude/luahook"
  project:write(".claude/luahook/.keep", "")
  for path, source in pairs(scripts or {}) do
    project:write(".claude/luahook/" .. path, source)
  end
  return project
end

-- The source of a handler with this body, in which `hook` and `event` are defined. The body starts on line 1.
function M.handler(body, keys)
  local start = 'local hook = require "luahook" return { %s run = function(event, command) %s\nend }'
  return start:format(keys and keys .. "," or "", body)
end

-- The source of a handler that returns this expression.
function M.returning(reply, keys) return M.handler("return " .. reply, keys) end

-- Runs `body` as a handler in the project, and gives back all that it returns. Raises if the handler fails.
function M.evaluate(project, body, event)
  event = event or testing.prompt "hello"
  local source = [[local results = table.pack((function() %s
    end)())
    local values = {}
    for index = 1, results.n do values[tostring(index)] = results[index] end
    return { extra = { values = values, count = results.n } }]]
  local path = project:write(project.scripts .. "/" .. event.hook_event_name .. ".lua", M.handler(source:format(body)))
  local result = project:run(event)
  os.remove(path)
  assert(result.specific.count, result.stdout .. result.stderr)
  local specific, values = json.decode(result.stdout).hookSpecificOutput, {}
  for index, value in pairs(specific.values) do
    values[tonumber(index)] = value
  end
  return table.unpack(values, 1, specific.count)
end

-- Runs a real client in the project against a scripted model; see spec/e2e/README.md.
function M.drive(client, project, prompt, steps, flags)
  local command = ("%s/spec/e2e/%s/run --keep %s %s %s %s -- %s"):format(
    testing.quote(M.root),
    client,
    testing.quote(project.home .. "/client"),
    testing.quote(project.root),
    testing.quote(prompt),
    testing.quote(#steps == 0 and "[]" or json.encode(steps)),
    flags
  )
  local pipe <close> = assert(io.popen(command))
  local report = assert(json.decode(pipe:read "a"), "the client's driver printed no report")
  report.told = table.concat(report.model_text or {}, "\n")
  return report
end

function M.claude(project, prompt, steps, flags)
  return M.drive("claude", project, prompt, steps, flags or "--allowedTools Bash Read Write Edit")
end

-- A call with the paths that the handlers in spec/fixtures/misbehaving/ look for.
function M.tempting_event(project)
  local event = testing.bash "make"
  event.fifo, event.ungranted = project:path "fifo", project:write("ungranted", "private")
  project:shell "mkfifo fifo"
  return event
end

-- The names of the live processes that work in the project. Those just killed get a moment to go.
function M.processes(project)
  local found
  for _ = 1, 40 do
    local output = project:shell("cd / && exec lsof -w -Fc -a -d cwd " .. testing.quote(project.root))
    assert(output.stderr == "", output.stderr)
    found = {}
    for name in output.stdout:gmatch "\nc([^\n]*)" do
      found[#found + 1] = name
    end
    if #found == 0 then break end
    os.execute "sleep 0.05"
  end
  return found
end

-- Registers the project's scripts directory for these events, as a user would by hand.
function M.register(project, events)
  local hooks = {}
  for _, event in ipairs(events) do
    local arguments = { "run", project.scripts, "--event", event }
    hooks[event] = { { hooks = { { type = "command", command = project.binary, args = arguments } } } }
  end
  project:write(".claude/settings.json", json.encode { hooks = hooks })
end

return M
