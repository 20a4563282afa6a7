-- Small helpers for the words of a command, which the descriptions of language tools share.

local M = {}

---@param word string
---@param list string With white space between its items.
---@return boolean
function M.among(word, list)
  for item in list:gmatch "%S+" do
    if item == word then return true end
  end
  return false
end

---@param list string With white space between its items.
---@return table<string, boolean>
function M.set_of(list)
  local set = {}
  for item in list:gmatch "%S+" do
    set[item] = true
  end
  return set
end

---@param words string[]
---@param first integer
---@return string[] words Those from `first` on.
function M.from(words, first) return table.move(words, first, #words, 1, {}) end

---@param program string
---@param arguments string[]
---@return string[] words
function M.command(program, arguments) return table.move(arguments, 1, #arguments, 2, { program }) end

---@param word string
---@return string text Shell text for that one word.
function M.quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

---For words that a tool passes on to another: each that may be an option is unknown, unless it is listed.
---@param call luahook.Inspection
---@param words string[]
---@param harmless string
function M.check_passed_options(call, words, harmless)
  for _, word in ipairs(words) do
    local may_be_option = word:find "^[-@\0]" and word ~= "--"
    if may_be_option and not M.among(word:match "^[^=]*", harmless) then
      call:unknown("is passed on to another tool, and is not described", word)
    end
  end
end

---An `inspect` function for programs that take further options from a word such as `@options.txt`.
---@param command luahook.Command
---@param call luahook.Inspection
function M.check_option_files(command, call)
  for _, word in ipairs(command.words) do
    if word:find "^@" then call:unknown("names a file of further options", word) end
  end
end

---Adds an effect on each operand of a tool that expands globs itself, or Go's `./...`. Such an operand stands for a
---part of the folder in which it starts.
---@param command luahook.Command
---@param call luahook.Inspection
---@param phrase string For an operand that is a plain path.
function M.add_on_patterns(command, call, phrase)
  for _, operand in ipairs(call.arguments) do
    local wildcard = operand:find "[*?[{]" or operand:find "%.%.%.$"
    local is_for_shell = command.globs and command.globs[operand]
    if wildcard and not is_for_shell then
      call:add(phrase:match "^%l+" .. " partial", operand:sub(1, wildcard - 1):match "^.*/" or ".")
      local may_leave = operand:find("%.%.[/,}]", wildcard) or operand:find("[{,]/", wildcard)
      if may_leave then call:unknown("may lead anywhere", operand) end
    else
      call:add(phrase, operand)
    end
  end
end

---An `inspect` function for such a tool, where it rewrites the files.
---@param command luahook.Command
---@param call luahook.Inspection
function M.write_patterns(command, call)
  M.add_on_patterns(command, call, "write partial")
  if not call.arguments[1] then call:add "write partial ./" end
end

---@param path string
---@return string
function M.last_name(path) return path:match "^.*/(.*)" or path end

---Formats of reports that test runners and linters have built in.
local BUILT_IN_REPORTERS <const> = [[default verbose basic dot dots line list min spec tap TAP json junit JUnit html
  github github-actions stylish compact unix plain simple quiet progress p documentation d tab line-number
  colored-line-number checkstyle utfTerminal plainTerminal gtest]]

---Makes an `inspect` function for options that name a format of report, or else a module that writes one.
---@param ... string The options.
---@return fun(command: luahook.Command, call: luahook.Inspection)
function M.check_reporters(...)
  local options = { ... }
  return function(command, call)
    for _, name in ipairs(command:values(table.unpack(options))) do
      if not M.among(name, BUILT_IN_REPORTERS) then call:add("run module:{}", name) end
    end
  end
end

---For an archiver, which gives the archive an extension where its name has none.
---@param call luahook.Inspection
---@param extension string
function M.write_with_extension(call, extension)
  local archive = call.arguments[1]
  if archive and archive ~= "-" and not archive:find "%.[^/]*$" then call:add("write", archive .. extension) end
end

return M
