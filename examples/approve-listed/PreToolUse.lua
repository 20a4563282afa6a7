-- Approves a Bash call without a prompt when every command in it is on your list, however they are joined.
-- The host drops the approval if any other command would run, or if the call has a variable, a glob, an assignment or
-- a redirection into a file. List only programs that you trust with any operands.
local hook = require "luahook"

local DEFAULT = { "cd", "ls", "pwd", "echo", "head", "tail", "wc", "git status", "npm test" }
local approved = hook.options.approve or DEFAULT -- {"options": {"approve": ["make check"]}} in luahook.json

-- An option can make a program run or read something else, as `npm test --script-shell=x` does. So an option passes
-- only if your list spells it out, or if it matches the program's regex here.
local HARMLESS_OPTIONS = {
  ls = "-[1AFRSadhlrt]+",
  echo = "-[en]+",
  head = "-[cn]?[0-9]*",
  tail = "-[cn]?[+]?[0-9]*",
  wc = "-[clmw]+",
  git = "-[bs]+|--short|--branch|--porcelain",
  npm = "--silent",
}

local function is_harmless(program, option)
  for _, entry in ipairs(approved) do
    if entry:match "%S+" == program and (entry .. " "):find(" " .. option .. " ", 1, true) then return true end
  end
  return HARMLESS_OPTIONS[program] and hook.re("^(?:" .. HARMLESS_OPTIONS[program] .. ")$"):match(option)
end

return {
  command = approved,
  run = function(_, command)
    -- In another folder, `npm test` runs another project's code.
    if not command.folder or not hook.path.inside(hook.path.real(hook.project), hook.path.real(command.folder)) then
      return
    end
    for _, word in ipairs(command.words) do
      if word:find "^%-" and not is_harmless(command.program, word) then return end
    end
    return { allow = true }
  end,
}
