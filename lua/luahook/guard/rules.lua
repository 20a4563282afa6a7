-- Every rule of the guard, with its default verdict and what it tells the agent. The modules beside this one decide
-- when a rule applies, and name it by its id. The comment above a rule says what it stops, for `./dev docs`.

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
  -- Deleting or moving the project, a folder above it, the home folder or a folder at the top of the system; deleting
  -- the project's `.git`.
  ["delete-project"] = "this would delete the project, its history, the home folder or part of the system. \z
    Name the subfolders that should go.",
  -- Changing every owner or mode in the home folder, a folder above the project, or one at the top of the system.
  ["system-permissions"] = "changing every owner or mode here breaks the system. Name the files that need it.",
  -- Writing to a disk device.
  ["disk-write"] = "writing to a disk destroys the file systems on it. \z
    Write to an image file, or leave this to the user.",
  -- Formatting or partitioning a device, and removing a volume or a pool.
  ["disk-format"] = "this destroys what is on the disk. Work on an image file, or leave this to the user.",
  -- A function that pipes into itself in the background.
  ["fork-bomb"] = "This function starts copies of itself without end. Use a loop with a limit.",
})

define("ask", {
  -- Deleting, inside the project, files or changes that git does not have.
  ["delete-work"] = "this deletes the only copy. Commit it or move it aside first, or let the user decide.",
  -- Deleting any folder, or a file that exists, outside the project and the temporary folders.
  ["delete-outside"] = "this deletes something outside the project. \z
    Keep to the project or a temporary folder, or let the user decide.",
  -- Deleting a folder that is known only at run time.
  ["delete-unknown"] = "what this deletes is only known at run time. List it first, then delete it by its path.",
  -- `cd build; rm -rf *`, where `build` does not exist.
  ["delete-after-cd"] = "this folder does not exist. If cd fails, the deletion happens in the current one. \z
    Join the two with &&.",
  -- Deleting by a pattern through the whole project, where that can reach `.git` or loses work.
  ["delete-sweep"] = "this deletes whatever matches in the whole project, .git included. \z
    Start in a subfolder, or list the matches first and delete them by name.",
  -- Replacing the only copy: of a secret file, of a file outside the project by a command, or of any file by a copy or
  -- a move of another of the user's.
  ["overwrite"] = "this replaces the only copy. Keep the old file under another name first, or change only a part.",
  -- Shredding a file outside the temporary folders.
  ["shred"] = "shredding cannot be undone. Use rm, or let the user decide.",
  -- Formatting, or `dd`, on a target that is known only at run time.
  ["disk-unknown"] = "this overwrites a target that is only known at run time, and may be a disk. Write its path out.",

  -- Changing files inside `.git`.
  ["git-folder"] = "changing files inside .git can corrupt the repository. Use a git command.",
  -- Discarding uncommitted changes; `reset --hard` that leaves commits on no branch; ExitWorktree with
  -- `discard_changes`.
  ["git-discard"] = "this throws away work. Commit or `git stash` changes first, and keep commits on a branch.",
  -- Aborting a merge or a rebase that is under way.
  ["git-abort"] = "this drops the conflicts that were resolved so far. Finish with --continue, or let the user decide.",
  -- `git clean`, where it would take somebody's work.
  ["git-clean"] = "this deletes untracked files, which git cannot bring back. \z
    List them with -n, and delete them by name.",
  -- A forced push. `--force-with-lease` passes.
  ["git-push-force"] = "a forced push can overwrite other people's commits. \z
    Use --force-with-lease, or push a new branch.",
  -- Deleting a branch or a tag on a remote.
  ["git-push-delete"] = "this deletes branches or tags on the remote. Leave them, or let the user decide.",
  -- Dropping a stash, if there is one.
  ["git-stash-drop"] = "a dropped stash is hard to find again. Leave it, or use `git stash pop`.",
  -- Deleting or moving a branch or a tag that alone holds some commits.
  ["git-ref-delete"] = "this leaves commits with no name. Merge or push them first, or pick a new name.",
  -- Expiring the reflog, and pruning unreachable commits.
  ["git-prune"] = "this removes the last way back to lost commits. Plain `git gc` keeps them for a while.",
  -- Rewriting the whole history.
  ["git-filter"] = "this rewrites the whole history. Do it in a fresh clone, or let the user decide.",
  -- A fetch or a push through a program other than ssh.
  ["git-ssh-program"] = "git would hand the connection to this program in place of ssh. \z
    Use ssh, with options if needed.",

  -- Dropping, emptying or resetting a database or a table.
  ["database-drop"] = "this destroys data for good. Write a migration for the user to review, or let the user decide.",
  -- Removing containers or volumes.
  ["container-delete"] = "the data in a container or a volume goes with it. Stop it instead, or let the user decide.",
  -- Destroying something in Kubernetes, a cloud, a forge or a package registry, or through a tool such as Terraform.
  ["cloud-delete"] = "this destroys something that others may rely on, and it cannot be brought back from here. \z
    Show a plan or a dry run, and let the user decide.",
  -- Wiping the data of a phone, an emulator or a board.
  ["device-wipe"] = "this wipes data on a device. Let the user decide.",
  -- Any other `destroy` effect, such as a `DELETE` request to another machine.
  ["destroy"] = "this destroys something that cannot be brought back. Say what would be lost, and let the user decide.",
  -- Publishing a package or a release.
  ["publish"] = "what is published cannot be taken back. Try a dry run, and let the user decide.",
  -- Ending all processes, or all of a bare name such as `node`. An id, a path, a name with arguments and the project's
  -- own programs pass.
  ["kill-broad"] = "this ends every process that matches, the user's own too. \z
    Find the one that you started, and end it by its id.",
  -- Removing the crontab, or replacing it without reading it first.
  ["crontab"] = "this throws away all of the user's scheduled jobs. Start from what `crontab -l` prints.",
  -- Overwriting, editing or deleting the user's shell profiles or what is in `~/.ssh`. Appending passes, except to
  -- `authorized_keys`.
  ["user-settings"] = "this can break how the user's shell starts, or how the user logs in. \z
    Tell the user what you want changed, and why.",
  -- Changing the scripts directory, the luahook binary, or the settings and hooks of Claude Code, Codex, Gemini, Hawa
  -- Code, Cursor or Copilot, wherever a link or a variable has moved them.
  ["agent-settings"] = "this decides which hooks and permissions apply to you. \z
    Tell the user what you want changed, and why.",
  -- `git stash -u` or `--all`, where it would take away luahook's registration, or a handler of your own for a tool
  -- call that git does not track.
  ["stash-hooks"] = "stashing this switches off hooks that guard the session. \z
    Leave untracked files where they are, or name the ones to stash.",

  -- Giving a download to a shell or an interpreter, or saving and running it in one call.
  ["download-run"] = "This runs a download that nobody has seen. \z
    Save it to a file, read it, and run it in a later call.",
  -- A shell running text that is known only at run time. `eval "$(ssh-agent)"` and similar set-up lines pass.
  ["unseen-text"] = "A shell would run text that is only known at run time. Write the commands out.",
  -- Commands for PowerShell or `cmd`, and other text that cannot be read or is past the parser's limits.
  ["unparsed-text"] = "this cannot be read as Bash, so it cannot be checked. \z
    Correct it, or split it into simpler commands.",

  -- Printing, copying or sending `.env` files, private keys and cloud credentials, also through a link.
  ["secret-read"] = "such a file usually holds secrets, which would end up in the conversation. \z
    Use an example file, or ask the user for the one fact you need.",
  -- Printing the environment, a variable that is named as a secret, or a tool's stored token.
  ["secret-print"] = "this prints secrets, which would end up in the conversation. \z
    Print only the names, or test whether a variable is set.",
  -- A private key, or a token of AWS, GitHub, Slack and a few others, in text that is being written.
  ["secret-write"] = "This text holds what looks like a real credential. \z
    Read it from the environment, or write a placeholder.",
})

table.sort(rules.list, function(left, right) return left.id < right.id end)

return rules
