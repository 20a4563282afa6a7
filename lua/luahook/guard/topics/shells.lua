-- Text that a shell would run, but that cannot be judged.
local among = require "luahook.guard.among"
local downloaded = require "luahook.guard.downloaded"

---Their output sets up the shell's environment, and is meant for `eval` or `source`.
local SET_UP_TOOLS = " ssh-agent gpg-agent keychain dircolors lesspipe brew direnv conda mamba micromamba pyenv rbenv"
  .. " nodenv goenv jenv fnm mise asdf opam luarocks starship zoxide fzf minikube docker-machine poetry pixi "
  .. "register-python-argcomplete "
local SET_UP_SUBCOMMANDS = " completion completions env shellenv docker-env print-dev-env init hook activate "

local SHELLS = " sh bash dash zsh ksh source . "

---@param source luahook.Command?
local function sets_up_shell(source)
  if not source or not source.program then return false end
  if among(source.program, SET_UP_TOOLS) then return true end
  local asked = among(source.operands[1], SET_UP_SUBCOMMANDS) or source.operands[2] == "export-credentials"
  return asked and not among(source.program, " cat head tail base64 ssh ")
end

---@param command luahook.Command
---@param downloads table<string, true>
local function runs_saved_download(command, downloads)
  local script = among(command.program, SHELLS) and not command:flag("-n", "-c") and command.operands[1]
    or command.words[1]:match "^.*/.*%.sh$"
  return script and downloads[command:path(script)]
end

---@param command luahook.Command
---@return luahook.Command? source The command whose output is the program's name.
local function source_of(command) return not command.program and command.sources and command.sources[1] or nil end

---Whether PowerShell or cmd is given commands. A script file passes, as one for Bash does.
---@param command luahook.Command
local function runs_other_shell(command)
  local shell = command.program and command.program:lower():gsub("%.exe$", "")
  if not among(shell, " powershell pwsh cmd ") then return false end
  for index = 2, #command.words do
    local word = command.words[index]:lower()
    if shell ~= "cmd" and word:find "^[^%s;|&]+%.ps1$" then return false end
    if word:find "^[-/]+[cekr]" and not word:find "^[-/]+e[xp]" then return true end
    if among(word, " -v -version --version -h -help --help -? /? ") and #command.words == 2 then return false end
  end
  return true
end

---@type luahook.guard.Topic
return {
  inspect = function(command, call)
    if call.downloads and runs_saved_download(command, call.downloads) then call:check("shells", "saved_download") end
    if runs_other_shell(command) then call:check("shells", "unparsed", "text for " .. command.program) end
    -- Bash takes a mistyped assignment for the program and runs nothing, but the rest says what was meant.
    local text = command.program and command.words[2] and command.words[1]:find "^[%w-]*=" and command:text()
    local rest = text and text:match "^[%w-]*=[%w./-]* (.*)"
    if rest then call:judge_script(rest, command.folder or "") end
  end,
  {
    id = "download-run",
    verdict = "ask",
    reason = "This runs a download that nobody has seen. Save it to a file, read it, and run it in a later call.",
    command = function(command) return downloaded(source_of(command)) end,
    interpreted = downloaded,
    saved_download = function() return true end,
  },
  {
    id = "unseen-text",
    verdict = "ask",
    reason = "A shell would run text that is only known at run time. Write the commands out.",
    command = function(command)
      local source = source_of(command)
      return command.unseen and not sets_up_shell(source) and not downloaded(source)
    end,
  },
  {
    id = "unparsed-text",
    verdict = "ask",
    reason = "this cannot be read as Bash, so it cannot be checked. Correct it, or split it into simpler commands.",
    unparsed = function(reason) return reason end,
  },
  {
    id = "fork-bomb",
    verdict = "deny",
    reason = "This function starts copies of itself without end. Use a loop with a limit.",
    command = function(command) return command.recursive and command.background and command.stages > 1 end,
  },
}
