-- The guard: hands each tool call to the rules that could apply, and turns their findings into a reply.
-- Rules live in topics under guard/, and a topic is loaded only when a call touches it.
local among = require "luahook.guard.among"
local hook = require "luahook"

---@alias luahook.guard.Verdict "deny"|"ask"|"off"

---A rule answers one question about a call. It returns true, or the text to name in the reason, to stop it.
---@class luahook.guard.Rule
---@field id string
---@field verdict luahook.guard.Verdict
---@field reason string What is at stake, and what to do instead.
---@field command? fun(command: luahook.Command): any
---@field read? fun(path: string): any
---@field write? fun(path: string, whole: boolean?): any `whole` where all that lies below the path changes too.
---@field delete? fun(place: luahook.guard.Place): any
---@field text? fun(text: string): any
---@field statement? fun(sql: string): any
---@field interpreted? fun(source: luahook.Command): any Its output is run by an interpreter.
---@field unparsed? fun(reason: string): any

---@class luahook.guard.Topic
---@field [integer] luahook.guard.Rule
---@field inspect? fun(command: luahook.Command, call: luahook.guard.Call) Finds what else a command does, and has it checked.

---Each topic, with the programs whose commands it sees.
local TOPICS = {
  { "files", "" },
  { "credentials", "" },
  { "shells", "" },
  { "git", " git-filter-repo git-filter-branch " },
  { "deletion", " rm grm rimraf find gfind rsync shred srm chmod chown chgrp " },
  { "disks", " dd mkfs mke2fs mkswap newfs wipefs blkdiscard fdisk sfdisk gdisk sgdisk parted cryptsetup diskutil " },
  {
    "databases",
    " psql pgcli dropdb mysql mycli mariadb mysqladmin sqlite litecli duckdb sqlcmd sqlplus cockroach cqlsh clickhouse"
      .. " clickhouse-client usql snowsql bq mongo mongosh redis-cli valkey-cli ",
  },
  { "interpreters", " python pypy node nodejs bun deno tsx ts-node perl ruby php lua luajit awk gawk mawk nawk " },
}

local EVERYDAY_GIT = " status diff log show add commit rev-parse ls-files grep blame "

---@param name string
---@return luahook.guard.Topic
local function topic(name) return require("luahook.guard." .. name) end

---The judgement of one tool call.
---@class luahook.guard.Call
---@field verdicts table<string, luahook.guard.Verdict>
---@field found table<string, string[]> Reasons by verdict.
---@field reported table<string, true>
---@field writes boolean? Whether a command has written to a file.
local Call = {}
Call.__index = Call

---@param rule luahook.guard.Rule
---@param subject string|true
function Call:report(rule, subject)
  local reasons = self.found[self.verdicts[rule.id] or rule.verdict]
  if not reasons or self.reported[rule.id] then return end
  self.reported[rule.id] = true
  local shown = subject ~= true and subject:sub(1, 200):gsub("\0", "…"):gsub("%c", "?") .. ": " or ""
  reasons[#reasons + 1] = ("%s%s (guard rule %s)"):format(shown, rule.reason, rule.id)
end

---Puts a question to every rule of a topic that answers it.
---@param name string
---@param question string
function Call:check(name, question, ...)
  for _, rule in ipairs(topic(name)) do
    local subject = rule[question] and rule[question](...)
    if subject then self:report(rule, subject) end
  end
end

---Judges a path as written, and as reached through links.
---@param question "read"|"write"
---@param path string Absolute, or starting with an unknown part.
---@param whole? boolean
function Call:touch(question, path, whole)
  self.writes = self.writes or question == "write"
  if path:find("\0", 1, true) then return self:check("files", question, path, whole) end
  local written, real = hook.path.resolve(path), hook.path.real(path)
  self:check("files", question, written, whole)
  if real ~= written then self:check("files", question, real, whole) end
end

---Judges a search that is narrowed to the files that match `glob`.
---@param glob string
function Call:filter_by(glob)
  if not glob:find "^!" then self:check("files", "read", "/" .. glob:gsub("%.?%*+$", "")) end
end

---@param name string
---@param command luahook.Command
function Call:consult(name, command)
  local inspect = topic(name).inspect
  if inspect then inspect(command, self) end
  self:check(name, "command", command)
end

---@param command luahook.Command
function Call:judge_command(command)
  local program = command.program
  local first = command.words[1]
  if first and (not program or command.recursive or first:find("=", 1, true)) then self:consult("shells", command) end
  local family = program and program:match("^[^.]*"):gsub("%d+$", "") or "?" -- python3.11, mkfs.ext4
  require("luahook.guard.access")(command, self)
  if program == "git" and not among(command.operands[1], EVERYDAY_GIT) then self:consult("git", command) end
  for _, entry in ipairs(TOPICS) do
    if among(family, entry[2]) then self:consult(entry[1], command) end
  end
end

---Bash runs the lines before a quote that is never closed, so those are judged as if it were.
---@param text string
---@param folder? string
function Call:judge_script(text, folder)
  local parse = hook.shell.parse
  local commands, problem = parse(text, folder)
  commands = commands or parse(text .. "'", folder) or parse(text .. '"', folder)
  if not commands then return self:check("shells", "unparsed", problem) end
  for _, command in ipairs(commands) do
    self:judge_command(command)
  end
end

---@param event table
---@param input table
function Call:judge_input(event, input)
  if event.tool_name ~= "Bash" then return require("luahook.guard.tools")(event, input, self) end
  local text = input.command
  if type(text) ~= "string" then return self:check("shells", "unparsed", "the command is not text") end
  self:judge_script(text)
  -- Every credential has a long run of letters and digits, which is cheaper to look for.
  if self.writes and text:find(("[%w/+_-]"):rep(20)) then self:check("credentials", "text", text) end
end

---@class luahook.guard
local guard = {}

---Every rule, in the order of the topics.
---@return luahook.guard.Rule[]
function guard.rules()
  local rules = {}
  for _, entry in ipairs(TOPICS) do
    local own = topic(entry[1])
    table.move(own, 1, #own, #rules + 1, rules)
  end
  return rules
end

---The handler for PreToolUse.
---@param verdicts? table<string, luahook.guard.Verdict> By rule id, for the rules that should not keep their own.
---@return table handler
function guard.handler(verdicts)
  verdicts = verdicts or {}
  if next(verdicts) then require("luahook.guard.settings")(verdicts, guard.rules()) end
  return {
    matcher = "Bash|Read|Grep|Write|Edit|MultiEdit|NotebookEdit",
    run = function(event)
      local found = { deny = {}, ask = {} }
      local call = setmetatable({ verdicts = verdicts, found = found, reported = {} }, Call)
      call:judge_input(event, event.tool_input)
      if event.original_input ~= event.tool_input then call:judge_input(event, event.original_input) end
      if found.deny[1] then return { deny = table.concat(found.deny, "\n") } end
      if found.ask[1] then return { ask = table.concat(found.ask, "\n") } end
    end,
  }
end

return guard
