-- The rules for what git itself throws away: changes, untracked files, commits, stashes and history. A repository in
-- a temporary folder is scratch, and anything may be done to it.
local earlier_in = require "luahook.guard.earlier"
local files = require "luahook.native.files"
local hook = require "luahook"
local places = require "luahook.guard.places"

local UNKNOWN_STATE <const> = "the guard cannot see what would be lost"

local LARGEST_HEAD <const> = 4096

local REF_PREFIXES <const> = { branch = "refs/heads/", tag = "refs/tags/", ref = "" }

---What git keeps in its folder while a merge or a rebase is under way.
local IN_PROGRESS <const> = { "MERGE_HEAD", "rebase-merge", "rebase-apply" }

---The repository that the effect's command works on.
---@param call luahook.guard.Call
---@param effect luahook.Effect
---@return luahook.Repository? repository Nil where it is not known, or is yet to be made.
---@return boolean is_scratch
local function repository_of(call, effect)
  if effect.remote then return nil, (effect.resource or ""):find "^new%-container:" ~= nil end
  if not effect.command or earlier_in(call).other_repository then return nil, false end
  local folder = effect.command:path "."
  if folder:find "\0" then return nil, places.is_temporary(folder) end
  -- Where a `cd` fails and the call carries on, git works on the repository that it was in before.
  local is_missing = not files.entry(folder) and not earlier_in(call).seen["write " .. folder]
  folder = hook.path.real(is_missing and effect.command.fallback_folder or folder)
  local repository = files.repository(folder)
  return repository, places.is_temporary(repository and repository.common or folder)
end

---@class (private) luahook.guard.RefQuestion
---@field finding luahook.guard.Finding
---@field repository luahook.Repository
---@field ref string
---@field start string? Where the ref points afterwards.

---@param call luahook.guard.Call
---@param questions luahook.guard.RefQuestion[] About one repository.
local function report_lost_commits(call, questions)
  local refs, kept = {}, {}
  for index, question in ipairs(questions) do
    refs[index], kept[#kept + 1] = question.ref, question.start
  end
  local counts, lacks_revision =
    require("luahook.guard.repository").commits_only_on(questions[1].repository, refs, kept)
  -- git refuses to move a ref to a revision that does not exist, unless the call has fetched or made it by then.
  local seen = earlier_in(call).seen
  if lacks_revision and #questions == 1 and not seen["read network:git"] and not seen["change:commit git:history"] then
    return
  end
  for _, question in ipairs(questions) do
    local count = counts and counts[question.ref]
    if not counts then
      call:add(question.finding, UNKNOWN_STATE)
    elseif count then
      call:add(question.finding, ("%d commit%s on no other branch"):format(count, count == 1 and "" or "s"))
    end
  end
end

---@return table<string, luahook.guard.RefQuestion[]> By repository.
local function no_ref_questions() return {} end

---@param call luahook.guard.Call
---@param by_repository table<string, luahook.guard.RefQuestion[]>
local function answer_ref_questions(call, by_repository)
  for _, questions in pairs(by_repository) do
    report_lost_commits(call, questions)
  end
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
---@param repository luahook.Repository?
local function judge_ref(call, effect, repository)
  local kind, name = effect.resource:match "^git:(%a+)/(.*)"
  local finding = call:finding("git-ref-delete", kind .. " " .. name)
  if not finding then return end
  local seen = earlier_in(call).seen
  local gains_commits = seen["change:commit git:history"] and not effect.how and not seen["change " .. effect.resource]
  local is_merged = seen["change:merge git:branch/" .. name]
  if is_merged then return end
  if not repository or name:find "^%-" or name:find "[*{]" or gains_commits then
    return call:add(finding, UNKNOWN_STATE)
  end
  local by_repository = call:part(no_ref_questions, answer_ref_questions)
  by_repository[repository.git] = by_repository[repository.git] or {}
  local question =
    { finding = finding, repository = repository, ref = REF_PREFIXES[kind] .. name, start = effect.start }
  table.insert(by_repository[repository.git], question)
end

---@param repository luahook.Repository?
---@param folder "git"|"common"
---@param names string[]
---@return boolean
local function may_have(repository, folder, names)
  if not repository then return true end
  for _, name in ipairs(names) do
    if files.entry(repository[folder] .. "/" .. name) then return true end
  end
  return false
end

---@class luahook.guard.git
local git = {}

---Judges a `destroy` effect on something of git's.
---@param call luahook.guard.Call
---@param effect luahook.Effect
function git.destroy(call, effect)
  local kind, name = effect.resource:match "^git:([^/]*)/?(.*)"
  if kind == "remote-branch" then
    local subject = name == "*" and "git push" or "remote branch " .. name
    return call:report(effect.how == "replace" and "git-push-force" or "git-push-delete", subject)
  end
  local repository, is_scratch = repository_of(call, effect)
  if is_scratch or effect.script and (not repository or name:find "*") then return end
  if REF_PREFIXES[kind] then
    judge_ref(call, effect, repository)
  elseif kind == "stash" then
    local has_stash = may_have(repository, "common", { "logs/refs/stash", "refs/stash", "reftable" })
    if has_stash or earlier_in(call).seen["change:stash git:work-tree"] then
      call:report("git-stash-drop", "the stash")
    end
  elseif kind == "conflict-resolutions" then
    if may_have(repository, "git", IN_PROGRESS) then call:report("git-abort", "the merge or rebase") end
  elseif kind == "unreachable-commits" then
    call:report("git-prune", "commits that have no name")
  elseif kind == "history" then
    call:report("git-filter", "the history")
  else
    call:report(kind == "worktree" and "git-discard" or "destroy", effect.resource)
  end
end

---@param effect luahook.Effect
---@return string states Those of the files that the effect takes.
local function states_taken(effect)
  if effect.how == "untracked" then
    return effect.ignored == "only" and "ignored" or effect.ignored == "too" and "untracked ignored" or "untracked"
  end
  if effect.kind == "delete" and effect.recursive and not effect.partial then return "staged modified untracked" end
  return effect.from == "index" and "modified" or "staged modified"
end

---A checkout that an earlier command of the call makes has no work in it yet.
---@param call luahook.guard.Call
---@param effect luahook.Effect
---@return boolean
local function works_in_new_checkout(call, effect)
  local checkouts = earlier_in(call).checkouts
  local folder = effect.command and not effect.remote and effect.command.folder or nil
  return places.upward(folder, function(each) return checkouts[each] end) == true
end

---Moving the current branch, as `git reset --hard REVISION` does, can leave commits behind.
---@param call luahook.guard.Call
---@param effect luahook.Effect
---@param repository luahook.Repository
---@return fun(status: luahook.guard.Status)?
local function check_for_commits_left(call, effect, repository)
  local branch = effect.start and hook.git.branch(repository.root)
  local finding = branch and call:finding("git-discard", "branch " .. branch, repository.root)
  if not finding then return nil end
  local question = { finding = finding, repository = repository, ref = "refs/heads/" .. branch, start = effect.start }
  return function(status)
    if not status.is_pushed then report_lost_commits(call, { question }) end
  end
end

---Judges an effect by which git discards changes or deletes untracked files.
---@param call luahook.guard.Call
---@param effect luahook.Effect
function git.discard(call, effect)
  local rule = effect.how == "untracked" and "git-clean" or "git-discard"
  local is_target_known = effect.path and not (effect.pattern or ""):find "\0"
  if effect.script and not is_target_known or works_in_new_checkout(call, effect) then return end
  local repository, is_scratch = repository_of(call, effect)
  local path = effect.path and hook.path.real(effect.path)
  if is_scratch or path and repository and places.is_temporary(path) and files.entry(path) then return end
  if repository and not (path and hook.path.inside(repository.root, path) or path and files.entry(path)) then
    path = repository.root
  end
  if not path or not repository then
    return call:add(call:finding(rule, path or effect.command:text() or "git", path), UNKNOWN_STATE)
  end
  local earlier = earlier_in(call)
  if rule == "git-discard" and (earlier.unstashed or earlier.edited[path]) then
    return call:add(call:finding(rule, path, path), "changes that this call makes")
  end
  require "luahook.guard.losses"(call, rule, {
    path = path,
    takes = states_taken(effect),
    pattern = effect.pathspec,
    keeps_conflicts = effect.side,
    enters_submodules = effect.submodules,
    keeps_folders = effect.folders == false,
    if_no_file_is_lost = check_for_commits_left(call, effect, repository),
  })
end

---git takes a worktree's ignored files with it, even without `--force`, and the commits of a detached HEAD.
---@param call luahook.guard.Call
---@param folder string
function git.remove_worktree(call, folder)
  local path = hook.path.real(folder)
  local repository = files.entry(path .. "/.git") == "file" and not places.is_temporary(path) and files.repository(path)
  if not repository then return end
  require "luahook.guard.losses"(call, "delete-work", { path = path, takes = "ignored" })
  local commit = (files.read(repository.git .. "/HEAD", LARGEST_HEAD) or ""):match "^%x+%f[%s]"
  local finding = commit and call:finding("git-discard", path, path)
  if finding then report_lost_commits(call, { { finding = finding, repository = repository, ref = commit } }) end
end

return git
