-- Judges a call that runs no Bash text, by what the table of tools says that it does.

---@param input table
---@param fields string
---@param call luahook.guard.Call
local function check_written(input, fields, call)
  for field in fields:gmatch "%S+" do
    local value = input[field]
    if type(value) == "string" then call:check("credentials", "text", value) end
    for _, edit in ipairs(type(value) == "table" and value or {}) do
      if type(edit) == "table" then check_written(edit, fields, call) end
    end
  end
end

---@param use luahook.ToolUse
---@param input table
---@param call luahook.guard.Call
return function(use, input, call)
  if use.language then call:check("shells", "unparsed", "text for another shell") end
  if use.destroys then call:check("git_changes", "destroy", use.destroys) end
  for _, file in ipairs(use) do
    if file.reads then call:touch_path("read", file.path) end
    if file.reads and file.glob then call:check("secrets", "search", file.glob) end
    if file.writes or file.deletes then call:touch_path("write", file.path, file.recursive) end
  end
  if use.content_fields then check_written(input, use.content_fields, call) end
end
