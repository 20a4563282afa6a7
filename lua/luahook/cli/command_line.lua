-- Finds the commands, and reads a command line by what each declares. A command is a module in commands/.

local lists = require "luahook.lists"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.Option
---@field name string Without the dashes. Its value is passed under this name, with `_` for `-`.
---@field help string
---@field short string? One letter.
---@field value string? What help calls its value, such as DIR. Without one, the option is a switch.
---@field choices string[]? All that its value may be.
---@field repeats boolean? It may be given again, and its value is a list.

---@class luahook.cli.Command
---@field summary string One line.
---@field operands string? Such as "SOURCE [NAME]". It says how many there may be; `...` is any number.
---@field words string[]? What the first operand completes to, beside file names.
---@field description string Paragraphs of plain text.
---@field options luahook.cli.Option[]
---@field example string Command lines.
---@field run fun(options: table<string, any>, operands: string[]): integer? Returns the exit status, or nil for 0.

---@class luahook.cli.command_line
local M = {}

---@return string[] names Of all commands, sorted.
function M.names()
  local files = lists.keys(system.embedded "lua/luahook/cli/commands/")
  return lists.map(files, function(file) return file:match "^(.*)%.lua$" end)
end

---@param name string
---@return luahook.cli.Command
function M.command(name)
  local names = M.names()
  if not lists.set(names)[name] then terminal.misuse("`%s` is not a command%s", name, terminal.suggest(name, names)) end
  return (require("luahook.cli.commands." .. name))
end

---@param command luahook.cli.Command
---@param flag string
---@return luahook.cli.Option
local function option_for(command, flag)
  for _, option in ipairs(command.options) do
    if flag == "--" .. option.name or option.short and flag == "-" .. option.short then return option end
  end
  local flags = lists.map(command.options, function(option) return "--" .. option.name end)
  return terminal.misuse("`%s` is not an option here%s", flag, terminal.suggest(flag, flags))
end

---@param options table<string, any>
---@param option luahook.cli.Option
---@param value string?
local function set(options, option, value)
  if option.value and not value then terminal.misuse("--%s needs a value: %s", option.name, option.value) end
  if value and not option.value then terminal.misuse("--%s takes no value", option.name) end
  if option.choices and not lists.set(option.choices)[value] then
    terminal.misuse("--%s takes %s, not `%s`", option.name, table.concat(option.choices, ", "), value)
  end
  local key = option.name:gsub("-", "_")
  if options[key] and value and not option.repeats then terminal.misuse("--%s is given twice", option.name) end
  options[key] = option.repeats and lists.extend(options[key] or {}, { value }) or value or true
end

---@param command luahook.cli.Command
---@param operands string[]
local function check_count(command, operands)
  local declared = command.operands or ""
  local _, least = declared:gsub("%b[]", ""):gsub("%S+", "")
  local _, optional = declared:gsub("%b[]", "")
  local extra = not declared:find("...", 1, true) and operands[least + optional + 1]
  if #operands < least then terminal.misuse("expected %s", declared) end
  if extra then terminal.misuse("did not expect `%s`", extra) end
end

---@param command luahook.cli.Command
---@param words string[] Those after the command's name. They are used up.
---@return table<string, any> options With `help` set, and no more read, if that was asked for.
---@return string[] operands
function M.read(command, words)
  local options, operands = {}, {}
  while words[1] and words[1] ~= "--" do
    local word = table.remove(words, 1)
    if word == "--help" or word == "-h" then return { help = true }, {} end
    if word:find "^%-." then
      local flag, attached = word:match "^([^=]*)=(.*)$"
      if word:find "^%-%a%d+$" then -- as in `-n5`
        flag, attached = word:sub(1, 2), word:sub(3)
      end
      local option = option_for(command, flag or word)
      set(options, option, attached or option.value and table.remove(words, 1))
    else
      operands[#operands + 1] = word
    end
  end
  table.move(words, 2, #words, #operands + 1, operands)
  check_count(command, operands)
  return options, operands
end

---Ends the command if more than one of these options is given.
---@param options table<string, any>
---@param names string[]
---@return string? name The one that is.
function M.one_of(options, names)
  local given = lists.filter(names, function(name) return options[name:gsub("-", "_")] end)
  if given[2] then terminal.misuse("--%s and --%s do not go together", given[1], given[2]) end
  return given[1]
end

---@param options table<string, any>
---@param name string
---@return number? count The option's value, which must be a whole number.
function M.count(options, name)
  if options[name] and not options[name]:find "^%d+$" then terminal.misuse("--%s takes a whole number", name) end
  return tonumber(options[name])
end

return M
