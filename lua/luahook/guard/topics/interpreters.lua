-- Finds the code that an interpreter is given on its command line or as input.

---The code that the interpreter is given directly, and whether it would read its code from its input.
---@param command luahook.Command
---@return string[] sources
---@return boolean reads_input
local function sources_of(command)
  local program, first = command.program or "", command.operands[1]
  if program:find "awk$" then return command:flag "-f" and {} or { command:value("-e", "--source") or first }, false end
  if program == "deno" and first == "eval" then return { command.operands[2] }, false end
  if first == "run" and (program == "deno" or program == "bun") then first = command.operands[2] or first end
  if program:find "^php" and command.words[2] == "--" then first = "-" end
  local option = program:find "^py" and "-c" or program:find "^php" and "-r" or "-e"
  local sources = command:values(option, "-E", "--eval")
  if program:find "^node" and command:flag("-p", "--print") and not sources[1] then sources[1] = first end
  local reads_input = not sources[1] and not command:value "-m" and (not first or first == "-" or first == "/dev/stdin")
  if reads_input then sources[1] = command.input end
  return sources, reads_input
end

---The commands whose output becomes the code, or the file that holds it.
---@param command luahook.Command
---@param source string?
---@return luahook.Command?
local function maker_of(command, source)
  for index, maker in pairs(command.sources or {}) do
    local word = command.words[index]
    if word == source and word:find "^\0" or word == command.operands[1] and word:find "^/dev/fd/" then return maker end
  end
end

---@param source string
local function evaluates_input(source)
  return (source:find "%f[%w_.]exec%(sys%.stdin" or source:lower():find "%f[%w_.]eval[( ]%a*%.?stdin") ~= nil
end

---@type luahook.guard.Topic
return {
  inspect = function(command, call)
    local sources, reads_input = sources_of(command)
    reads_input = reads_input or evaluates_input(sources[1] or "")
    local maker = reads_input and command.feeder or maker_of(command, sources[1])
    if maker then call:check("shells", "interpreted", maker) end
    if command:value "-m" == "json.tool" then call:touch_all(command, "read", command.operands) end
    local source = table.concat(sources, "\n")
    local is_plain_awk = command.program:find "awk$" and not source:find "system" and not source:find '| *"'
    if source ~= "" and not is_plain_awk then require "luahook.guard.snippets"(command, call, source) end
  end,
}
