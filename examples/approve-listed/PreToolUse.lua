-- Approves a Bash call without a prompt when every command in it is on your list, however they are joined.
-- The host drops the approval if any other command would run, or if the call has a variable, a glob, an assignment or
-- a redirection into a file. List only programs that you trust with any arguments.
local hook = require "luahook"

local DEFAULT = { "cd", "ls", "pwd", "echo", "head", "tail", "wc", "git status", "npm test" }

return {
  command = hook.options.approve or DEFAULT, -- {"options": {"approve": ["make check"]}} in luahook.json
  run = function() return { allow = true } end,
}
