-- What a file tool reads and writes.
local hook = require "luahook"

local QUESTIONS = {
  Read = { "read" },
  Grep = { "read" },
  Write = { "write" },
  -- An edit shows the lines around it.
  Edit = { "read", "write" },
  MultiEdit = { "read", "write" },
  NotebookEdit = { "write" },
}

local WRITTEN_FIELDS = { "content", "new_string", "new_source" }

---@param input table
---@param call luahook.guard.Call
local function check_written(input, call)
  for _, field in ipairs(WRITTEN_FIELDS) do
    if type(input[field]) == "string" then call:check("credentials", "text", input[field]) end
  end
  for _, edit in ipairs(type(input.edits) == "table" and input.edits or {}) do
    if type(edit) == "table" then check_written(edit, call) end
  end
end

---@param event table
---@param input table
---@param call luahook.guard.Call
return function(event, input, call)
  for _, path in ipairs(hook.path.touched()) do
    for _, question in ipairs(QUESTIONS[event.tool_name]) do
      call:touch_path(question, path)
    end
  end
  if event.tool_name == "Grep" and type(input.glob) == "string" then call:check("secrets", "search", input.glob) end
  check_written(input, call)
end
