-- The `call` that the `inspect` function of a description is given. It only collects what the function reports. The host
-- acts on the reports once the function has returned, so the walk never runs inside Lua.

---@class luahook.RunOptionsOfProgram
---@field folder string? Where it runs, as a word of the command.
---@field arguments string[]? What "$@" stands for.
---@field script string? The file that the text came from.
---@field how string? For the `run` effect that remains unless all of a script is understood.
---@field incomplete boolean? The script may do more than the text, so that effect remains in any case.
---@field guessed boolean?
---@field piped boolean? Its input is what the program prints.

---@class luahook.Inspection
---@field arguments string[] The operands that follow the subcommands.
---@field package is_remote boolean?
---@field package reports table[]
---@field package host table<string, function>
local Inspection = {}
Inspection.__index = Inspection

---Adds effects.
---@param phrase string Such as "delete recursive" or "destroy docker:volume/{}".
---@param word string? The operand or value that the phrase is about.
---@param fields table<string, any>? Further fields for the effects.
function Inspection:add(phrase, word, fields)
  self.reports[#self.reports + 1] = { phrase = phrase, word = word, fields = fields }
end

---Says that the command does something that the description does not cover.
---@param reason string It follows the word in a sentence, as in "runs a command".
---@param word string?
function Inspection:unknown(reason, word) self.reports[#self.reports + 1] = { reason = reason, word = word } end

---Says that the command runs another.
---@param words string[]
---@param options luahook.RunOptionsOfProgram?
function Inspection:run_words(words, options)
  self.reports[#self.reports + 1] = { words = words, options = options or {} }
end

---Says that the command gives text to a shell.
---@param text string
---@param options luahook.RunOptionsOfProgram?
function Inspection:run_shell(text, options)
  local report = { text = text, options = options or {} }
  self.reports[#self.reports + 1] = report
end

---Says that a path of this machine appears at `inside` for the command that this one wraps.
---@param word string
---@param inside string
function Inspection:mount(word, inside) self.reports[#self.reports + 1] = { word = word, inside = inside } end

---The text of a file as the call would find it, or nil where that cannot be known.
---@param word string
---@return string?
function Inspection:read_file(word) return not self.is_remote and self.host.read_file(word) or nil end

---The same for a file of this machine, even if the command runs in a container or on another machine.
---@param path string An absolute path.
---@return string?
function Inspection:read_local_file(path) return self.host.read_file(path) end

---The names of the folders in a folder, sorted. There are none where that cannot be known.
---@param path string An absolute path.
---@return string[]
function Inspection:folders_in(path)
  local names = {}
  for name in self.host.list_folders(path):gmatch "[^\0]+" do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---@param name string
---@return boolean
function Inspection:describes(name) return self.host.describes(name) end

---@param inspect fun(command: luahook.Command, call: luahook.Inspection)
---@param command luahook.Command
---@param arguments string[]
---@param host table<string, function>
---@return table[] reports
return function(inspect, command, arguments, host)
  local inspection = { arguments = arguments, reports = {}, host = host, is_remote = command.remote }
  inspect(command, setmetatable(inspection, Inspection))
  return inspection.reports
end
