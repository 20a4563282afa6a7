local command_line = require "luahook.cli.command_line"
local hook = require "luahook"
local lists = require "luahook.lists"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"

local BASH <const> = [=[
_luahook() {
  local word=${COMP_WORDS[COMP_CWORD]} words options operands
  case ${COMP_WORDS[1]} in
%s
  esac
  if ((COMP_CWORD == 1)); then
    words=%s
  else
    case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}" in
%s
      *) if [[ $word == -* ]]; then words="$options --help"; else words=$operands; fi ;;
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _luahook luahook
]=]

local ZSH <const> = [[
#compdef luahook
local -a commands=(
%s
)
if ((CURRENT == 2)); then
  _describe command commands
  return
fi
shift words
((CURRENT--))
case $words[1] in
%s
esac
]]

local quote = hook.shell.quote

---@param option luahook.cli.Option
---@return string[]?
local function values_of(option) return option.name == "event" and lists.names(tables.events()) or option.choices end

---@param words string[]?
---@return string
local function quoted_list(words) return quote(table.concat(words or {}, " ")) end

---@return string
local function bash()
  local commands, values = {}, {}
  for _, name in ipairs(command_line.names()) do
    local command = command_line.command(name)
    local flags = quoted_list(lists.map(command.options, function(option) return "--" .. option.name end))
    commands[#commands + 1] = ("    %s) options=%s operands=%s ;;"):format(name, flags, quoted_list(command.words))
    for _, option in ipairs(command.options) do
      local case = ("      '%s --%s') words=%s ;;"):format(name, option.name, quoted_list(values_of(option)))
      values[#values + 1] = option.value and case
    end
  end
  return BASH:format(table.concat(commands, "\n"), quoted_list(command_line.names()), table.concat(values, "\n"))
end

---@param option luahook.cli.Option
---@return string
local function zsh_option(option)
  local values = values_of(option)
  local action = values and "(" .. table.concat(values, " ") .. ")"
    or ({ DIR = "_files -/", FILE = "_files" })[option.value]
  local text = ("%s--%s[%s]"):format(option.repeats and "*" or "", option.name, option.help:gsub("[%[%]:]", "\\%0"))
  return quote(text .. (option.value and (":%s:%s"):format(option.value, action or " ") or ""))
end

---@return string
local function zsh()
  local summaries, cases = {}, {}
  for _, name in ipairs(command_line.names()) do
    local command = command_line.command(name)
    local specs = lists.extend({ quote "--help[Describe this command]" }, lists.map(command.options, zsh_option))
    local words = command.words and table.concat(command.words, " ")
    specs[#specs + 1] = words and quote(("1:operand:{compadd %s || _files}"):format(words))
    specs[#specs + 1] = command.operands and quote "*:file:_files"
    summaries[#summaries + 1] = "  " .. quote(name .. ":" .. command.summary)
    cases[#cases + 1] = ("  %s) _arguments %s ;;"):format(name, table.concat(specs, " \\\n    "))
  end
  return ZSH:format(table.concat(summaries, "\n"), table.concat(cases, "\n"))
end

local SHELLS <const> = { bash = bash, zsh = zsh }

---@type luahook.cli.Command
return {
  summary = "Print the completions for a shell",
  operands = "bash|zsh",
  words = lists.keys(SHELLS),
  description = "Prints the script that completes luahook's commands and options. Installing luahook installs both.",
  options = {},
  example = "source <(luahook completions bash)",
  run = function(_, operands)
    local script = SHELLS[operands[1]]
      or terminal.misuse("there are completions for bash and zsh, not `%s`", operands[1])
    io.stdout:write(script())
  end,
}
