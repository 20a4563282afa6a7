-- Shells whose language luahook cannot read. A PowerShell script in a file is code like any other.

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  for position = 2, command.program ~= "cmd" and #command.words or 0 do
    local word = command.words[position]
    if word:lower():find "^[^%s;|&]+%.ps1$" then return call:add("run", word) end
    local gives_commands = word:find "^[-/]+[cCeE]" and not word:lower():find "^[-/]+e[xp]"
    if gives_commands then break end
  end
  call:add "unknown:syntax"
end

return { names = "powershell pwsh cmd", syntax = "any-words single-dash", inspect = inspect }
