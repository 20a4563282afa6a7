-- A signal is written like an option. So is a process group, and -1 after a signal is every process.
---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local words, position = command.words, 2
  local signal = words[2] or ""
  if signal == "-s" or signal == "-n" then
    signal, position = words[3] or "", 4
  elseif signal:find "^%-." then
    signal, position = signal:sub(2), 3
  end
  if signal == "0" and position > 2 or signal == "l" or signal == "L" then return call:add "read system:processes" end
  for index = position, #words do
    if words[index] ~= "--" then
      call:add(words[index] == "-1" and "destroy:all process:*" or "destroy process:{}", words[index])
    end
  end
end

return { syntax = "any-words single-dash", inspect = inspect }
