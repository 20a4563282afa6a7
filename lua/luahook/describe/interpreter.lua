-- Finds the code that an interpreter runs: in its words, in its input or in a file. Code that the call itself holds is
-- `run:text`, with `unseen` where another command makes it. A file is `run` on its path.
local words = require "luahook.describe.words"

local M = {}

---Scripts that frameworks put in a project, and that are described as programs.
local FRAMEWORK_SCRIPTS <const> = "manage.py artisan ace"

---@param call luahook.Inspection
---@param text string
---@param language string
---@param script string?
local function read_code(call, text, language, script) require "luahook.describe.code"(call, text, language, script) end

---@param text string
---@return boolean
local function evaluates_input(text)
  local evaluates = text:find "%f[%w_.]exec%([%a_]" or text:find "%f[%w_.]eval[( ][%a_$<]"
  local reads_input = text:lower():find "stdin" or text:find "readFileSync%(0"
  return evaluates ~= nil and reads_input ~= nil
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param language string
local function run_input(command, call, language)
  local is_unseen = command.feeder ~= nil and (command.input or "\0"):find "^\0" ~= nil
  call:add("run:text", nil, { unseen = is_unseen or nil })
  if command.input then read_code(call, command.input, language) end
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param language string
---@param text string
function M.run_text(command, call, language, text)
  if evaluates_input(text) then
    run_input(command, call, language)
  else
    call:add("run:text", nil, { unseen = text:find "^\0" and true })
  end
  read_code(call, text, language)
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param language string
---@param given string[] The script and its arguments. With none, the code comes from the input.
function M.run_script(command, call, language, given)
  local script = given[1]
  if not script or script == "-" or script == "/dev/stdin" then return run_input(command, call, language) end
  if script:find "^/dev/fd/" then return call:add("run:text", nil, { unseen = true }) end
  local name = words.last_name(script)
  local starts_program = words.among(name, FRAMEWORK_SCRIPTS) or script:find "bin/[^/.]+$"
  if starts_program and call:describes(name) then
    call:add("run:program", script)
    return call:run_words(words.command(name, words.from(given, 2)))
  end
  call:add("run", script == "" and "." or script) -- Python takes an empty word for the current folder.
  local text = call:read_file(script)
  if text then read_code(call, text, language, command:path(script)) end
end

---Runs the values of the options that hold code, or else the script.
---@param command luahook.Command
---@param call luahook.Inspection
---@param language string
---@param ... string Those options.
---@return string[] arguments The operands that are left for the code.
function M.run(command, call, language, ...)
  local texts = command:values(...)
  if texts[1] then
    M.run_text(command, call, language, table.concat(texts, "\n"))
    return call.arguments
  end
  M.run_script(command, call, language, call.arguments)
  return words.from(call.arguments, 2)
end

---For Perl and Ruby, whose -n and -p go through the files that follow the code, and whose -i rewrites them.
---@param command luahook.Command
---@param call luahook.Inspection
---@param files string[]
function M.filter_files(command, call, files)
  if not command:flag("-i", "-n", "-p", "-a") then return end
  local suffix = command:value "-i"
  for _, file in ipairs(files) do
    call:add(command:flag "-i" and "write" or "read", file)
    if suffix then call:add("write:replace", file .. suffix) end
  end
end

return M
