-- Each of git's commands has a description of its own, named git-COMMAND.

---Settings that change only what git prints, or whose name it writes.
local HARMLESS_SETTINGS <const> = {
  "^color%.",
  "^advice%.",
  "^column%.",
  "^user%.name$",
  "^user%.email$",
  "^core%.quotepath$",
  "^core%.abbrev$",
  "^init%.defaultbranch$",
  "^log%.date$",
  "^log%.decorate$",
  "^diff%.renames$",
  "^diff%.noprefix$",
}

---@param name string
---@param value string
---@return boolean
local function is_harmless(name, value)
  if name == "core.pager" then return value == "cat" or value == "" end
  for _, pattern in ipairs(HARMLESS_SETTINGS) do
    if name:find(pattern) then return not name:find "%z" end
  end
  return false
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_settings(command, call)
  for name, value in pairs(command.settings or {}) do
    if not is_harmless(name, value) then call:add("unknown:variable", name) end
  end
end

return {
  names = "git hub",
  role = "git",
  options = "-P -v --no-pager --no-optional-locks --no-replace-objects --literal-pathspecs --no-advice --version",
  folder = "-C=",
  variables = "GIT_AUTHOR_* GIT_COMMITTER_* GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS",
  runs_settings = [[core.sshcommand core.pager core.editor core.fsmonitor sequence.editor diff.external
    credential.helper GIT_SSH_COMMAND GIT_PAGER GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_EXTERNAL_DIFF]],
  when = {
    ["-c= --config-env="] = { inspect = inspect_settings },
    -- These point git at another repository, with other settings, than the one that its folder is in.
    ["--git-dir= --work-tree= --bare"] = { inspect = function(_, call) call:add("unknown:variable", "GIT_DIR") end },
    ["--namespace= --attr-source= --exec-path?"] = "unknown:variable",
    ["-p --paginate"] = "run git:configured-program",
  },
  subcommands = {
    version = { options = "--build-options" },
    help = { options = "-a -g --all --guides", operands = "text", effects = "run git:manual-viewer" },
    ["*"] = { syntax = "abbreviates negates" },
  },
}
