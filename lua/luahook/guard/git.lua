-- git commands that lose work or history.
local among = require "luahook.guard.among"
local hook = require "luahook"

---The operands after the subcommand.
---@param command luahook.Command
---@return string[]
local function arguments(command) return table.move(command.operands, 2, #command.operands, 1, {}) end

---Makes a rule's `command` from a test for each subcommand.
---@param tests table<string, fun(command: luahook.Command): any>
---@return fun(command: luahook.Command): string?
local function on(tests)
  return function(command)
    local subcommand = (command.program or ""):match "^git%-(.+)" or (command.operands[1] or ""):lower()
    local test = tests[subcommand]
    if test and not command:flag("-h", "--help", "--version") and test(command) then return "git " .. subcommand end
  end
end

local function always() return true end

---@param ... string
---@return fun(command: luahook.Command): boolean
local function with(...)
  local flags = { ... }
  return function(command) return command:flag(table.unpack(flags)) end
end

local forced, dry_run = with("-f", "--force"), with("-n", "--dry-run")

---@param command luahook.Command
---@param name string A pattern for the name of a setting.
---@param test fun(value: string): any
local function has_setting(command, name, test)
  for setting, value in pairs(command.settings or {}) do
    if setting:find(name) and test(value:lower()) then return true end
  end
  return false
end

---@param value string
local function is_false(value) return value == "false" or value == "no" or value == "off" or value == "0" or value == "" end

---@param value string
local function is_soon(value)
  return not (value == "never" or value:find "week" or value:find "month" or value:find "year")
end

---@param command luahook.Command
local function has_paths_after_dashes(command)
  for index = 3, #command.words - 1 do
    if command.words[index] == "--" then return true end
  end
  return false
end

---Without `--`, a first operand is taken for a branch unless it can only be a path. A later one is a path if it looks
---like one, since git has nothing to overwrite otherwise.
---@param command luahook.Command
local function checks_out_paths(command)
  if has_paths_after_dashes(command) or command:flag("-p", "--patch", "--pathspec-from-file", "--ours", "--theirs") then
    return true
  end
  for index, word in ipairs(arguments(command)) do
    local path = command:path(word)
    if word:find(index == 1 and "^[.:/]" or "[./\0]") or word:find "[*?]" or word:find "/$" then return true end
    local may_be_path = index > 1 or not command:flag("-b", "-B", "--orphan", "--detach", "-t", "--track")
    if may_be_path and word ~= "" and not path:find("\0", 1, true) and hook.fs.stat(path) then return true end
  end
  return false
end

---@param command luahook.Command
local function restores_files(command)
  local only_index = not command:flag("-W", "--worktree")
    and command:flag("-S", "--staged", "--no-staged", "--no-worktree")
  return not only_index and (command.operands[2] or command:flag("-p", "--patch", "--pathspec-from-file"))
end

---@param command luahook.Command
---@param pattern string
local function pushes_refspec(command, pattern)
  local function matches(refspec) return refspec:find(pattern) end
  for _, refspec in ipairs(arguments(command)) do
    if matches(refspec) then return true end
  end
  return has_setting(command, "^remote%..*%.push$", matches)
end

---@param command luahook.Command
local function mirrors(command)
  return command:flag "--mirror"
    or has_setting(command, "^remote%..*%.mirror$", function(value) return not is_false(value) end)
end

---@param command luahook.Command
local function uses_network(command)
  local subcommand = command.operands[1]
  return among(subcommand, " fetch pull push clone ls-remote submodule ")
    or subcommand == "remote" and (command.operands[2] == "update" or command.operands[2] == "prune")
    or subcommand == "archive" and command:flag "--remote"
end

---@type luahook.guard.Topic
return {
  -- An alias that is being saved will run later under a harmless name.
  inspect = function(command, call)
    local name, value = command.operands[#command.operands - 1], command.operands[#command.operands]
    if command.operands[1] ~= "config" or not name or not name:find "^alias%." then return end
    call:judge_script((value:match "^!(.*)" or "git " .. value):gsub("\0", "${unknown}"), command.folder)
  end,
  {
    id = "git-discard",
    verdict = "ask",
    reason = "this throws away uncommitted changes. Commit or `git stash` them first.",
    command = on {
      reset = with("--hard", "--merge"),
      checkout = function(command) return forced(command) or checks_out_paths(command) end,
      switch = with("-f", "--force", "--discard-changes"),
      restore = restores_files,
      rm = function(command) return forced(command) and not dry_run(command) and not command:flag "--cached" end,
      worktree = function(command) return command.operands[2] == "remove" and forced(command) end,
      submodule = function(command) return command.operands[2] ~= "add" and forced(command) end,
      ["checkout-index"] = forced,
      ["read-tree"] = function(command) return command:flag "--reset" and command:flag "-u" end,
    },
  },
  {
    id = "git-abort",
    verdict = "ask",
    reason = "this drops the conflicts that were resolved so far. Finish with --continue, or let the user decide.",
    command = on { merge = with "--abort", rebase = with "--abort" },
  },
  {
    id = "git-clean",
    verdict = "ask",
    reason = "this deletes untracked files, which git cannot bring back. List them with -n, and delete them by name.",
    command = on {
      clean = function(command)
        return not dry_run(command) and (forced(command) or has_setting(command, "^clean%.requireforce$", is_false))
      end,
    },
  },
  {
    id = "git-push-force",
    verdict = "ask",
    reason = "a forced push can overwrite other people's commits. Use --force-with-lease, or push a new branch.",
    command = on {
      push = function(command)
        return not dry_run(command) and (forced(command) or mirrors(command) or pushes_refspec(command, "%f[^:\0]%+"))
      end,
    },
  },
  {
    id = "git-push-delete",
    verdict = "ask",
    reason = "this deletes branches or tags on the remote. Leave them, or let the user decide.",
    command = on {
      push = function(command)
        return not dry_run(command) and (command:flag("-d", "--delete", "--prune") or pushes_refspec(command, "^:."))
      end,
    },
  },
  {
    id = "git-stash-drop",
    verdict = "ask",
    reason = "a dropped stash is hard to find again. Leave it, or use `git stash pop`.",
    command = on { stash = function(command) return command.operands[2] == "drop" or command.operands[2] == "clear" end },
  },
  {
    id = "git-ref-delete",
    verdict = "ask",
    reason = "this can leave commits with no name. Use `git branch -d`, which keeps unmerged work, or pick a new name.",
    command = on {
      branch = with("-D", "-f", "--force"),
      tag = with("-d", "--delete"),
      ["update-ref"] = with "-d",
    },
  },
  {
    id = "git-prune",
    verdict = "ask",
    reason = "this removes the last way back to lost commits. Plain `git gc` keeps them for a while.",
    command = on {
      reflog = function(command)
        local action = command.operands[2]
        return (action == "expire" or action == "delete" or action == "drop") and not dry_run(command)
      end,
      prune = function(command) return not dry_run(command) end,
      gc = function(command)
        local age = command:value "--prune"
        return age and is_soon(age) or has_setting(command, "^gc%..*expire", is_soon)
      end,
    },
  },
  {
    id = "git-filter",
    verdict = "ask",
    reason = "this rewrites the whole history. Do it in a fresh clone, or let the user decide.",
    command = on {
      ["filter-branch"] = always,
      ["filter-repo"] = function(command) return not command:flag("--analyze", "--dry-run") end,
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
