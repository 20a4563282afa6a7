-- git commands that talk to a remote.
local git = require "luahook.guard.git"

---@param command luahook.Command
---@param pattern string
local function pushes_refspec(command, pattern)
  local function matches(refspec) return refspec:find(pattern) end
  for index = 2, #command.operands do
    if matches(command.operands[index]) then return true end
  end
  return git.has_setting(command, "^remote%..*%.push$", matches)
end

---@param command luahook.Command
local function mirrors(command)
  return command:flag "--mirror"
    or git.has_setting(command, "^remote%..*%.mirror$", function(value) return not git.is_false(value) end)
end

---@param command luahook.Command
local function uses_network(command)
  local subcommand = command.operands[1]
  if subcommand == "remote" then return command.operands[2] == "update" or command.operands[2] == "prune" end
  return subcommand ~= "archive" or command:flag "--remote"
end

---@type luahook.guard.Topic
return {
  {
    id = "git-push-force",
    verdict = "ask",
    reason = "a forced push can overwrite other people's commits. Use --force-with-lease, or push a new branch.",
    command = git.on {
      push = function(command)
        return not git.dry_run(command)
          and (git.forced(command) or mirrors(command) or pushes_refspec(command, "%f[^:\0]%+"))
      end,
    },
  },
  {
    id = "git-push-delete",
    verdict = "ask",
    reason = "this deletes branches or tags on the remote. Leave them, or let the user decide.",
    command = git.on {
      push = function(command)
        return not git.dry_run(command)
          and (command:flag("-d", "--delete", "--prune") or pushes_refspec(command, "^:."))
      end,
    },
  },
  {
    id = "git-ssh-program",
    verdict = "ask",
    reason = "git would hand the connection to this program in place of ssh. Use ssh, with options if needed.",
    command = function(command)
      local program = command:variable "GIT_SSH_COMMAND"
        or (command.settings or {})["core.sshcommand"]
        or command:variable "GIT_SSH"
      program = program and program:match "%S+"
      return program and program ~= "ssh" and program ~= "/usr/bin/ssh" and uses_network(command) and program
    end,
  },
}
