-- The guard: hands each tool call to the rules that could apply, and turns their findings into a reply.
-- Rules live in guard/topics/. Loading code is most of what a call costs, so a topic is loaded only when it is needed.
local hook = require "luahook"
local tools = require "luahook.native.tools"

---@alias luahook.guard.Verdict "deny"|"ask"|"off"

---A rule answers one question about a call. It returns true, or the text to name in the reason, to stop it.
---@class luahook.guard.Rule
---@field id string
---@field verdict luahook.guard.Verdict
---@field reason string What is at stake, and what to do instead.
---@field command? fun(command: luahook.Command): any
---@field read? fun(path: string): any
---@field search? fun(glob: string): any A search is narrowed to the files that match.
---@field write? fun(path: string, whole: boolean?): any `whole` where all that lies below the path changes too.
---@field delete? fun(place: luahook.guard.Place): any
---@field text? fun(text: string): any
---@field statement? fun(sql: string): any
---@field interpreted? fun(source: luahook.Command): any Its output is run by an interpreter.
---@field saved_download? fun(): any A shell runs a file that the same call has downloaded.
---@field destroy? fun(resource: string): any A tool destroys something other than a file.
---@field unparsed? fun(reason: string): any

---@class luahook.guard.Topic
---@field [integer] luahook.guard.Rule
---@field [string] function What other topics use.
---@field inspect? fun(command: luahook.Command, call: luahook.guard.Call) Finds what else a command does, and has it checked.

---The programs whose commands each topic sees, then `=` and the topic. `git push` is `git-push` here, and `python3.11`
---and `mkfs.ext4` are also `python` and `mkfs`.
local ROUTES = " \z
  cat tac nl head tail less more most bat batcat view od xxd hexdump hd strings base64 base32 cut sort uniq paste \z
  join \z
  rev fold fmt column expand pr comm diff sdiff colordiff iconv zcat source . gpg \z
  shuf split csplit unexpand basenc uuencode cmp xz bzip2 zstd pygmentize highlight xclip xsel aws gsutil rclone \z
  vi vim nvim nano emacs ed ex =readers \z
  rm grm rmdir unlink rimraf del-cli trash shred truncate touch tee sponge sd patch chmod chown chgrp chattr \z
  vi vim nvim nano emacs ed ex =writers \z
  grep egrep fgrep zgrep rg ag ack sed gsed awk gawk mawk nawk jq yq perl ruby =filters \z
  cp mv ln install rsync scp =copies \z
  dd ddrescue curl wget tar zip unzip 7z gzip sort openssl xargs gh =transfers \z
  rm grm unlink rimraf del-cli =deletion \z
  find gfind rsync =sweeps \z
  shred srm chmod chown chgrp =overwrites \z
  dd mkfs mke2fs mkswap newfs wipefs blkdiscard fdisk sfdisk gdisk sgdisk parted cryptsetup diskutil nvme \z
  mkntfs mkdosfs pvcreate badblocks hdparm mdadm lvremove vgremove zpool zfs =disks \z
  git-show git-log git-cat-file git-diff git-blame git-grep git-rm git-mv git-config =git_files \z
  git-reset git-checkout git-switch git-restore git-rm git-worktree git-submodule git-checkout-index git-read-tree \z
  git-merge git-rebase git-clean =git_changes \z
  git-stash git-branch git-tag git-update-ref git-reflog git-prune git-gc git-filter-branch git-filter-repo \z
  git-lfs bfg =git_history \z
  git-push git-fetch git-pull git-clone git-ls-remote git-submodule git-remote git-archive =git_remotes \z
  psql pgcli dropdb mysql mycli mariadb mysqladmin sqlite litecli duckdb sqlcmd sqlplus cockroach cqlsh clickhouse \z
  clickhouse-client usql snowsql bq mongo mongosh redis-cli valkey-cli trino presto beeline spark-sql \z
  mysqlsh ysqlsh influx heroku turso wrangler prisma supabase =databases \z
  python pypy node nodejs bun deno tsx ts-node perl ruby php lua luajit rscript osascript awk gawk mawk nawk \z
  =interpreters \z
  luahook claude =protected \z
  powershell pwsh cmd =shells \z
  =secrets =credentials"

local SPACE <const> = 32

---@type table<string, luahook.guard.Topic>
local topics = setmetatable({}, {
  __index = function(loaded, name)
    loaded[name] = require("luahook.guard.topics." .. name)
    return loaded[name]
  end,
})

---The judgement of one tool call.
---@class luahook.guard.Call
---@field found table<luahook.guard.Rule, string|true> What each rule that objects has named.
---@field downloads table<string, true>? The files that downloads have been saved to.
---@field writes boolean? Whether a command has written to a file.
local Call = {}
Call.__index = Call

---Puts a question to every rule of a topic that answers it.
---@param name string
---@param question string
function Call:check(name, question, ...)
  for _, rule in ipairs(topics[name]) do
    if rule[question] and not self.found[rule] then self.found[rule] = rule[question](...) or nil end
  end
end

---Judges a path as written, and as reached through links.
---@param question "read"|"write"
---@param path string Absolute, or starting with an unknown part.
---@param whole? boolean
function Call:touch_path(question, path, whole)
  local name = question == "read" and "secrets" or "protected"
  self.writes = self.writes or question == "write"
  self:check(name, question, path, whole)
  local real = not path:find("\0", 1, true) and hook.path.real(path)
  if real and real ~= path then self:check(name, question, real, whole) end
end

---Judges the files that a word of `command` names.
---@param command luahook.Command
---@param question "read"|"write"
---@param word string
---@param whole? boolean
function Call:touch(command, question, word, whole)
  self:touch_path(question, command:path(word), whole)
  if command.globs and command.globs[word] or word == "\0" and command.sources then
    for _, path in ipairs(require "luahook.guard.candidates"(command, word, question .. tostring(whole))) do
      self:touch_path(question, path, whole)
    end
  end
end

---The same for each of `words`, with all that lies below them.
---@param command luahook.Command
---@param question "read"|"write"
---@param words string[]
---@param first? integer
function Call:touch_all(command, question, words, first)
  for index = first or 1, #words do
    self:touch(command, question, words[index], true)
  end
end

---@param name string
---@param command luahook.Command
function Call:consult(name, command)
  local inspect = topics[name].inspect
  if inspect then inspect(command, self) end
  if topics[name][1] then self:check(name, "command", command) end
end

---@param program string
---@param command luahook.Command
---@return boolean routed
function Call:route(program, command)
  local wanted = program .. " " -- Searching for the space before it too would stop at every name.
  local routed, first, last = false, ROUTES:find(wanted, 1, true)
  while first and last do
    if ROUTES:byte(first - 1) == SPACE and not program:find "[ =]" then
      routed = true
      self:consult(ROUTES:match("^=(%S+)", ROUTES:find("=", last, true)), command)
    end
    first, last = ROUTES:find(wanted, last + 1, true)
  end
  return routed
end

---@param command luahook.Command
function Call:judge_command(command)
  for _, redirect in ipairs(command.redirects) do
    if redirect.reads then self:touch(command, "read", redirect.target) end
    if redirect.writes then self:touch(command, "write", redirect.target) end
  end
  local program, first = command.program, command.words[1]
  if first and (not program or command.recursive or self.downloads or first:find("=", 1, true)) then
    self:consult("shells", command)
  end
  if program == "git" or program == "hub" then program = "git-" .. (command.operands[1] or ""):lower() end
  if not program or self:route(program, command) then return end
  local family = program:match "^(%a+)[%d.@]"
  if family then self:route(family, command) end
end

---Bash runs the lines before a quote that is never closed, so those are judged as if it were.
---@param text string
---@param folder? string
function Call:judge_script(text, folder)
  local parse = hook.shell.parse
  local work_tree = not folder and text:find("--show-toplevel", 1, true) and hook.git.root() or nil
  local commands, problem = parse(text, folder, work_tree)
  commands = commands or parse(text .. "'", folder) or parse(text .. '"', folder)
  if not commands then return self:check("shells", "unparsed", problem) end
  for _, command in ipairs(commands) do
    self:judge_command(command)
  end
end

---Every credential has a long run of letters and digits. In short text that is the cheaper thing to look for.
---@param text string
local function may_hold_credential(text)
  if #text > 4096 or text:find("PRIVATE KEY", 1, true) then return true end
  for first, after in text:gmatch "()[%w_-]+()" do
    if after - first >= 20 then return true end
  end
  return false
end

---@param use luahook.ToolUse
---@param input table
function Call:judge_input(use, input)
  if use.language ~= "bash" then return require "luahook.guard.tools"(use, input, self) end
  local text = input[use.script_field]
  if type(text) ~= "string" then return self:check("shells", "unparsed", "the command is not text") end
  self:judge_script(text)
  if self.writes and may_hold_credential(text) then self:check("credentials", "text", text) end
end

---@class luahook.guard
local guard = {}

---Every rule.
---@return luahook.guard.Rule[]
function guard.rules()
  local rules = {}
  for name in ROUTES:gmatch "=(%S+)" do
    table.move(topics[name], 1, #topics[name], #rules + 1, rules)
  end
  return rules
end

---The handler for PreToolUse.
---@param verdicts? table<string, luahook.guard.Verdict> By rule id, for the rules that should not keep their own.
---@return table handler
function guard.handler(verdicts)
  verdicts = verdicts or {}
  if next(verdicts) then require("luahook.guard.verdicts").check(verdicts, guard.rules()) end
  return {
    matcher = tools.matcher(),
    run = function(event)
      local call = setmetatable({ found = {} }, Call)
      call:judge_input(tools.use(), event.tool_input)
      if event.original_input ~= event.tool_input then call:judge_input(tools.use(true), event.original_input) end
      return next(call.found) and require("luahook.guard.verdicts").reply(verdicts, call.found)
    end,
  }
end

return guard
