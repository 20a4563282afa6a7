local MOST_STAGES <const> = 8

---The name by which `pgrep NAME` or `ps | grep NAME` has picked the ids that `source` prints.
---@param source luahook.Command?
---@return string?
local function name_searched_for(source)
  local searched
  for _ = 1, MOST_STAGES do
    if not source then return nil end
    local program = source.program
    if program == "pgrep" or program == "pidof" then return not source:flag "-P" and source.operands[1] or nil end
    if program == "ps" then return searched and searched:gsub("%[(.)%]", "%1") end
    if (program == "grep" or program == "egrep") and not source:flag "-v" then
      searched = searched or source.operands[1]
    end
    source = source.feeder
  end
end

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
    local name = words[index] == "\0" and name_searched_for((command.sources or {})[index])
    if name then
      call:add("destroy:by-name process:{}", name)
    elseif words[index] ~= "--" then
      call:add(words[index] == "-1" and "destroy:all process:*" or "destroy process:{}", words[index])
    end
  end
end

return { syntax = "any-words single-dash", inspect = inspect }
