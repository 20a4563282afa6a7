-- What the specs of the other clients' dialects share.
local json = require "dkjson"
local support = require "spec.support"

local M = {}

-- A project as the client starts hooks in it: of the three, only Gemini CLI names the project.
function M.project(client, scripts, files)
  local project = support.hooks(scripts, files)
  project.client = client
  if client ~= "gemini" then project.env.CLAUDE_PROJECT_DIR = false end
  return project
end

-- Sends an event, with only the fields that every client adds.
function M.run(project, event, flags)
  if type(event) == "table" then
    event.session_id, event.cwd = event.session_id or "session-1", event.cwd or project.root
    event = json.encode(event)
  end
  return project:run(event, { flags = ("--client %s %s"):format(project.client, flags or "") })
end

-- An event that the real client sent, moved into the project.
function M.captured(project, name)
  local text = support.read(("%s/spec/fixtures/events/%s/%s.json"):format(support.root, project.client, name))
  return (text:gsub("/home/dev/app", project.root))
end

-- The events that handlers of the event `name` are shown for one of the client's, and the result.
function M.shown(project, name, event)
  local body = 'hook.fs.append("shown.jsonl", hook.json.encode(event) .. "\\n")'
  local handler = project:write(("%s/%s/show.lua"):format(project.scripts, name), support.handler(body))
  local record = project:write("shown.jsonl", "")
  local result, events = M.run(project, event), {}
  for line in io.lines(record) do
    events[#events + 1] = json.decode(line)
  end
  os.remove(handler)
  return events, result
end

-- The result where the one handler of the event `name` returns this expression.
function M.reply(client, name, event, reply, keys)
  return M.run(M.project(client, { [name .. ".lua"] = support.returning(reply, keys) }), event)
end

return M
