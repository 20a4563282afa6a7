-- git commands that lose commits.
local git = require "luahook.guard.git"

---@param value string
local function is_soon(value)
  return not (value == "never" or value:find "week" or value:find "month" or value:find "year")
end

---@type luahook.guard.Topic
return {
  {
    id = "git-stash-drop",
    verdict = "ask",
    reason = "a dropped stash is hard to find again. Leave it, or use `git stash pop`.",
    command = git.on {
      stash = function(command) return command.operands[2] == "drop" or command.operands[2] == "clear" end,
    },
  },
  {
    id = "git-ref-delete",
    verdict = "ask",
    reason = "this can leave commits with no name. Use `git branch -d`, which keeps unmerged work, or pick a new name.",
    command = git.on {
      branch = git.with("-D", "-f", "--force"),
      tag = git.with("-d", "--delete"),
      ["update-ref"] = git.with "-d",
    },
  },
  {
    id = "git-prune",
    verdict = "ask",
    reason = "this removes the last way back to lost commits. Plain `git gc` keeps them for a while.",
    command = git.on {
      reflog = function(command)
        local action = command.operands[2]
        return (action == "expire" or action == "delete" or action == "drop") and not git.dry_run(command)
      end,
      prune = function(command) return not git.dry_run(command) end,
      gc = function(command)
        local age = command:value "--prune"
        return age and is_soon(age) or git.has_setting(command, "^gc%..*expire", is_soon)
      end,
    },
  },
  {
    id = "git-filter",
    verdict = "ask",
    reason = "this rewrites the whole history. Do it in a fresh clone, or let the user decide.",
    command = git.on {
      ["filter-branch"] = function() return true end,
      bfg = function() return true end,
      lfs = function(command)
        local rewrites = command.operands[2] == "migrate" and command.operands[3] ~= "info"
        return rewrites and not command:flag "--no-rewrite"
      end,
      ["filter-repo"] = function(command) return not command:flag("--analyze", "--dry-run") end,
    },
  },
}
