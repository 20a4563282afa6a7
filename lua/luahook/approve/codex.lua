-- Codex sends the question of a user's `prompt` rule to PermissionRequest, where an `allow` would answer it. The request
-- does not say why it is made, so this looks at the rules themselves.
local files = require "luahook.native.files"
local hook = require "luahook"

local M = {}

---@return string[]
local function rule_folders()
  local named = os.getenv "CODEX_HOME"
  local folders = { "/etc/codex/rules", (named ~= "" and named or (hook.home or "") .. "/.codex") .. "/rules" }
  for _, start in ipairs { hook.project, hook.cwd } do
    local folder = start
    while folder do
      folders[#folders + 1] = folder .. "/.codex/rules"
      folder = folder:match "^(.*)/"
    end
  end
  return folders
end

---The rules are a program, so this errs towards asking: any quoted word in a file that mentions `prompt` counts.
---@param rules string
---@param programs string[]
---@return boolean
local function may_prompt_for(rules, programs)
  if not rules:find("prompt", 1, true) then return false end
  for word in rules:lower():gmatch "([%w._+-]+)[\"']" do
    for _, program in ipairs(programs) do
      if word == program then return true end
    end
  end
  return false
end

---@param event table
---@return boolean
function M.may_approve(event)
  local input = event.tool_input or {}
  if tostring(input.description):find "^network%-access" then return false end
  if event.tool_name ~= "Bash" then return true end
  local programs = {}
  for _, command in ipairs(hook.shell.parse(tostring(input.command)) or {}) do
    programs[#programs + 1] = command.program
  end
  for _, folder in ipairs(rule_folders()) do
    for name in pairs(files.list(folder) or {}) do
      local rules = name:find "%.rules$" and files.read(folder .. "/" .. name, 1 << 20)
      if rules == nil and name:find "%.rules$" or rules and may_prompt_for(rules, programs) then return false end
    end
  end
  return true
end

return M
