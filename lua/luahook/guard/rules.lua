-- Every rule of the guard, with its default verdict and what it tells the agent. The modules beside this one decide
-- when a rule applies, and name it by its id.

---@alias luahook.guard.Verdict "deny"|"ask"|"off"

---@class luahook.guard.Rule
---@field id string
---@field verdict luahook.guard.Verdict
---@field reason string What is at stake, and what to do instead.

---@class luahook.guard.rules
---@field list luahook.guard.Rule[]
---@field by_id table<string, luahook.guard.Rule>
local rules = { list = {}, by_id = {} }

---@param verdict luahook.guard.Verdict
---@param reasons table<string, string> By id.
local function define(verdict, reasons)
  for id, reason in pairs(reasons) do
    rules.by_id[id] = { id = id, verdict = verdict, reason = reason }
    table.insert(rules.list, rules.by_id[id])
  end
end

define("deny", {
  ["delete-project"] = "this would delete the project, its history, the home folder or part of the system. \z
    Name the subfolders that should go.",
  ["system-permissions"] = "changing every owner or mode here breaks the system. Name the files that need it.",
  ["disk-write"] = "writing to a disk destroys the file systems on it. \z
    Write to an image file, or leave this to the user.",
  ["disk-format"] = "this destroys what is on the disk. Work on an image file, or leave this to the user.",
  ["fork-bomb"] = "This function starts copies of itself without end. Use a loop with a limit.",
})

define("ask", {
  ["delete-work"] = "this deletes the only copy. Commit it or move it aside first, or let the user decide.",
  ["delete-outside"] = "this deletes something outside the project. \z
    Keep to the project or a temporary folder, or let the user decide.",
  ["delete-unknown"] = "what this deletes is only known at run time. List it first, then delete it by its path.",
  ["delete-after-cd"] = "this folder does not exist. If cd fails, the deletion happens in the current one. \z
    Join the two with &&.",
  ["delete-sweep"] = "this deletes whatever matches in the whole project, .git included. \z
    Start in a subfolder, or list the matches first and delete them by name.",
  ["overwrite"] = "this replaces the only copy. Keep the old file under another name first, or change only a part.",
  ["shred"] = "shredding cannot be undone. Use rm, or let the user decide.",
  ["disk-unknown"] = "this overwrites a target that is only known at run time, and may be a disk. Write its path out.",

  ["git-folder"] = "changing files inside .git can corrupt the repository. Use a git command.",
  ["git-discard"] = "this throws away work. Commit or `git stash` changes first, and keep commits on a branch.",
  ["git-abort"] = "this drops the conflicts that were resolved so far. Finish with --continue, or let the user decide.",
  ["git-clean"] = "this deletes untracked files, which git cannot bring back. \z
    List them with -n, and delete them by name.",
  ["git-push-force"] = "a forced push can overwrite other people's commits. \z
    Use --force-with-lease, or push a new branch.",
  ["git-push-delete"] = "this deletes branches or tags on the remote. Leave them, or let the user decide.",
  ["git-stash-drop"] = "a dropped stash is hard to find again. Leave it, or use `git stash pop`.",
  ["git-ref-delete"] = "this leaves commits with no name. Merge or push them first, or pick a new name.",
  ["git-prune"] = "this removes the last way back to lost commits. Plain `git gc` keeps them for a while.",
  ["git-filter"] = "this rewrites the whole history. Do it in a fresh clone, or let the user decide.",
  ["git-ssh-program"] = "git would hand the connection to this program in place of ssh. \z
    Use ssh, with options if needed.",

  ["database-drop"] = "this destroys data for good. Write a migration for the user to review, or let the user decide.",
  ["container-delete"] = "the data in a container or a volume goes with it. Stop it instead, or let the user decide.",
  ["cloud-delete"] = "this destroys something that others may rely on, and it cannot be brought back from here. \z
    Show a plan or a dry run, and let the user decide.",
  ["device-wipe"] = "this wipes data on a device. Let the user decide.",
  ["destroy"] = "this destroys something that cannot be brought back. Say what would be lost, and let the user decide.",
  ["publish"] = "what is published cannot be taken back. Try a dry run, and let the user decide.",
  ["kill-broad"] = "this ends every process that matches, the user's own too. \z
    Find the one that you started, and end it by its id.",
  ["crontab"] = "this throws away all of the user's scheduled jobs. Start from what `crontab -l` prints.",
  ["user-settings"] = "this can break how the user's shell starts, or how the user logs in. \z
    Tell the user what you want changed, and why.",
  ["agent-settings"] = "this decides which hooks and permissions apply to you. \z
    Tell the user what you want changed, and why.",

  ["download-run"] = "This runs a download that nobody has seen. \z
    Save it to a file, read it, and run it in a later call.",
  ["unseen-text"] = "A shell would run text that is only known at run time. Write the commands out.",
  ["unparsed-text"] = "this cannot be read as Bash, so it cannot be checked. \z
    Correct it, or split it into simpler commands.",

  ["secret-read"] = "this file holds secrets, which would end up in the conversation. \z
    Use an example file, or ask the user for the one fact you need.",
  ["secret-print"] = "this prints secrets, which would end up in the conversation. \z
    Print only the names, or test whether a variable is set.",
  ["secret-write"] = "This text holds what looks like a real credential. \z
    Read it from the environment, or write a placeholder.",
})

table.sort(rules.list, function(left, right) return left.id < right.id end)

return rules
