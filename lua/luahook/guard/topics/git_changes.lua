-- git commands that lose uncommitted work.
local git = require "luahook.guard.git"
local hook = require "luahook"

---@param command luahook.Command
local function has_paths_after_dashes(command)
  for index = 3, #command.words - 1 do
    if command.words[index] == "--" then return true end
  end
  return false
end

---@param command luahook.Command
local function is_given_listed_files(command)
  for index, source in pairs(command.sources or {}) do
    local listing = source.program == "git" and source.operands[1] or source.program
    local lists_files = listing == "diff" or listing == "ls-files" or listing == "find"
    if lists_files and command.words[index] == "\0" then return true end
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
  for index = 1, #command.operands - 1 do
    local word = command.operands[index + 1]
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

---@type luahook.guard.Topic
return {
  {
    id = "git-discard",
    verdict = "ask",
    reason = "this throws away uncommitted changes. Commit or `git stash` them first.",
    destroy = function(resource) return resource == "git:worktree" and "removing the worktree" end,
    command = git.on {
      reset = git.with("--hard", "--merge"),
      checkout = function(command)
        return git.forced(command) or checks_out_paths(command) or is_given_listed_files(command)
      end,
      switch = git.with("-f", "--force", "--discard-changes"),
      restore = restores_files,
      rm = function(command) return git.forced(command) and not command:flag("-n", "--dry-run", "--cached") end,
      worktree = function(command) return command.operands[2] == "remove" and git.forced(command) end,
      submodule = function(command) return command.operands[2] ~= "add" and git.forced(command) end,
      ["checkout-index"] = git.forced,
      ["read-tree"] = function(command) return command:flag "--reset" and command:flag "-u" end,
    },
  },
  {
    id = "git-abort",
    verdict = "ask",
    reason = "this drops the conflicts that were resolved so far. Finish with --continue, or let the user decide.",
    command = git.on { merge = git.with "--abort", rebase = git.with "--abort" },
  },
  {
    id = "git-clean",
    verdict = "ask",
    reason = "this deletes untracked files, which git cannot bring back. List them with -n, and delete them by name.",
    command = git.on {
      clean = function(command)
        return not git.dry_run(command)
          and (git.forced(command) or git.has_setting(command, "^clean%.requireforce$", git.is_false))
      end,
    },
  },
}
