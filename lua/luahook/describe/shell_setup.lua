-- Knows the commands whose output sets up a shell's environment, and is meant for `eval` or `source`.
local among = require "luahook.among"

local TOOLS <const> =
  " ssh-agent gpg-agent keychain dircolors lesspipe brew direnv conda mamba micromamba pyenv rbenv \z
  nodenv goenv jenv fnm mise asdf opam luarocks starship zoxide fzf minikube docker-machine poetry pixi \z
  register-python-argcomplete "

local SUBCOMMANDS <const> = " completion completions env shellenv docker-env print-dev-env init hook activate "

---Their first operand is a file or a host, and no subcommand.
local PLAIN_READERS <const> = " cat head tail base64 ssh "

---@param command luahook.Command?
---@return boolean
return function(command)
  if not command or not command.program then return false end
  if among(command.program, TOOLS) then return true end
  local is_asked_for_it = among(command.operands[1], SUBCOMMANDS) or command.operands[2] == "export-credentials"
  return is_asked_for_it and not among(command.program, PLAIN_READERS)
end
