-- What the descriptions of git's commands share.

---@class luahook.describe.git
local git = {}

git.SYNTAX = "abbreviates negates"

---The options with which a command picks commits.
git.REVISIONS = [[-NUM -n= -i -E -F -P -g --max-count= --skip= --since= --after= --until= --before=
  --since-as-filter= --author= --committer= --grep= --grep-reflog= --all-match --invert-grep --regexp-ignore-case
  --basic-regexp --extended-regexp --fixed-strings --perl-regexp --remove-empty --merges --no-merges --min-parents=
  --max-parents= --first-parent --not --all --branches? --tags? --remotes? --glob= --exclude= --reflog
  --ignore-missing --bisect --cherry-mark --cherry-pick --left-only --right-only --cherry --walk-reflogs --merge
  --boundary --simplify-by-decoration --show-pulls --full-history --dense --sparse --simplify-merges
  --ancestry-path? --date-order --author-date-order --topo-order --reverse --no-walk? --do-walk --left-right --count
  --parents --children]]

---The options with which it shows them.
git.FORMATS = [[--pretty? --format= --abbrev-commit --oneline --encoding= --expand-tabs? --notes? --relative-date
  --date= --graph --show-linear-break? --decorate? --decorate-refs= --decorate-refs-exclude= --source --mailmap
  --use-mailmap --log-size]]

---The options that shape a diff, and do not decide whether content is shown.
git.DIFFS = [[-z -a -b -w -W -R -D -m -r -t -B? -M? -C? -X? -l= -S= -G= -I= --indent-heuristic --minimal --patience
  --histogram --anchored= --diff-algorithm= --submodule? --color? --color-moved? --color-moved-ws= --renames
  --rename-empty --ws-error-highlight= --full-index --abbrev? --break-rewrites? --find-renames? --find-copies?
  --find-copies-harder --irreversible-delete --diff-filter= --find-object= --pickaxe-all --pickaxe-regex --relative?
  --text --ignore-cr-at-eol --ignore-space-at-eol --ignore-space-change --ignore-all-space --ignore-blank-lines
  --ignore-matching-lines= --inter-hunk-context= --function-context --exit-code --no-ext-diff --no-textconv
  --ignore-submodules? --src-prefix= --dst-prefix= --no-prefix --default-prefix --line-prefix= --diff-merges=
  --stat-width= --stat-count= --word-diff-regex= --binary --check]]

git.SUMMARIES = "-s --stat? --numstat --shortstat --dirstat? --summary --name-only --name-status --raw --quiet"
git.PATCHES = "-p -u -U? -c --patch --unified? --cc --word-diff? --color-words? --patch-with-stat"

---The options that the commands which take paths have in common.
git.PATHS = "-q -U= --quiet --pathspec-file-nul --conflict= --unified= --inter-hunk-context= --progress"

---Those of the commands that merge.
git.MERGING = [[-q -v -e -n -X= -S? --quiet --verbose --edit --stat --ff --ff-only --commit --squash --signoff
  --log? --strategy-option= --cleanup= --gpg-sign? --autostash --progress --rerere-autoupdate
  --allow-unrelated-histories --verify --continue --quit]]

---The `when` of a command that shows commits or diffs.
---@param shows_content boolean Whether it does so unless it is told otherwise.
---@return table
function git.showing(shows_content)
  local content = { rest = "read if-path" }
  local summary = shows_content and { rest = "read:names if-path", when = { [git.PATCHES] = content } } or "text"
  return {
    [git.PATCHES] = content,
    [git.SUMMARIES] = summary,
    ["--output="] = "write:replace",
    ["-O="] = "read:use",
    ["--ext-diff --textconv --show-signature"] = "run git:configured-program",
  }
end

---@param command luahook.Command
---@param name string A Lua pattern for the name of a setting.
---@param test fun(value: string): any
---@return boolean
function git.has_setting(command, name, test)
  for setting, value in pairs(command.settings or {}) do
    if setting:find(name) and test(value:lower()) then return true end
  end
  return false
end

local FALSE <const> = { [""] = true, ["false"] = true, no = true, off = true, ["0"] = true }

---@param value string
---@return boolean
function git.is_false(value) return FALSE[value] == true end

---Reports a program that git is told to use in place of ssh.
---@param command luahook.Command
---@param call luahook.Inspection
function git.note_transport(command, call)
  local settings = command.settings or {}
  local text = command:variable "GIT_SSH_COMMAND" or settings["core.sshcommand"] or command:variable "GIT_SSH"
  local program = text and text:match "%S+"
  if program and program ~= "ssh" and program ~= "/usr/bin/ssh" then call:add("run:transport git:ssh/{}", program) end
end

---The `when` of an option that points a branch somewhere else, whether or not the branch exists.
---@param start_position integer Of the operand that says where.
---@param ... string The option's names.
---@return table
function git.resetting_branch(start_position, ...)
  local names = { ... }
  return {
    inspect = function(command, call)
      local fields = { start = call.arguments[start_position] or "HEAD" }
      call:add("destroy:replace git:branch/{}", command:value(table.unpack(names)), fields)
    end,
  }
end

---The operands before a `--`, and those after it, or nil where there is none.
---@param command luahook.Command
---@param call luahook.Inspection
---@return string[] before
---@return string[]? after
function git.split_at_dashes(command, call)
  for position, word in ipairs(command.words) do
    if word == "--" then
      local before_count = #call.arguments - (#command.words - position)
      return table.move(call.arguments, 1, before_count, 1, {}), { table.unpack(command.words, position + 1) }
    end
  end
  return call.arguments, nil
end

---Reports an effect on what a pathspec takes. git matches its wildcards itself, at any depth.
---@param command luahook.Command
---@param call luahook.Inspection
---@param effect string A kind, with its `how`.
---@param pathspec string
---@param fields table?
function git.add_on_pathspec(command, call, effect, pathspec, fields)
  if pathspec:find "^:[!^]" or pathspec:find "^:%(exclude" then return end
  local matched_by_shell = command.globs and command.globs[pathspec]
  if pathspec:find "^:" then
    call:add(effect .. " partial {repository}", nil, fields)
  elseif pathspec:find "[*?[]" and not matched_by_shell then
    local folder = pathspec:match "^([^*?[]*)/" or "."
    local with_pathspec = { pathspec = command:path(pathspec) }
    for name, value in pairs(fields or {}) do
      with_pathspec[name] = value
    end
    call:add(effect .. " partial", folder, with_pathspec)
  else
    call:add(effect .. " partial", pathspec, fields)
  end
end

---Reports the reading of an object that is named as REVISION:PATH, or as a path.
---@param call luahook.Inspection
---@param kind string
---@param name string
function git.add_object(call, kind, name)
  local path = name:match "^[^:]*:(.+)"
  if not path then
    call:add(kind .. " if-path", name)
  elseif path:find "^%.%.?/" then
    call:add(kind, path)
  else
    call:add(kind .. " {repository}/{}", path)
  end
end

return git
