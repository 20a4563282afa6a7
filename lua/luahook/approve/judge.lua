-- Goes through the effects of a call, and objects to each one that the level does not permit. Whatever no rule permits
-- gets an objection. The rules for git, searches and development load only when an effect needs them.
local hook = require "luahook"

---What may be looked at, beside git and the forge.
local LOCAL_STATE <const> = " system:processes system:programs system:state system:disks system:network "
  .. "system:packages python:packages python:versions python:tools ruby:gems rust:toolchains conda:environments "

---The dry runs that only look a name up, or check a script's syntax.
local PLAIN_DRY_RUNS <const> = { command = true, bash = true, sh = true, zsh = true }

local PUBLIC_VARIABLES <const> = " HOME PWD OLDPWD USER LOGNAME SHELL PATH LANG LC_ALL TERM TMPDIR EDITOR HOSTNAME "
  .. "OSTYPE CI GOPATH GOROOT VIRTUAL_ENV NODE_ENV CLAUDE_PROJECT_DIR "

---@class luahook.approve.Call
---@field effects luahook.Effect[]
---@field options luahook.ApprovalOptions
---@field project string With its links resolved.
---@field names_left integer That a search of folders may still look at.
---@field checked_folders table<string, string|false> What is wrong with running git in each.
local Call = {}
Call.__index = Call

---@param real string A path with its links resolved.
---@return boolean
function Call:may_read(real)
  if hook.path.inside(self.project, real) then return true end
  for _, folder in ipairs(self.options.readable or {}) do
    if hook.path.inside(hook.path.real(hook.path.resolve(folder)), real) then return true end
  end
  return false
end

---Before version 5.2, Bash lets `.*` match `..`.
---@param pattern string
---@return boolean
local function may_match_parent(pattern)
  for name in pattern:gmatch "/(%.[*?[][^/]*)" do
    if name:find "^%.%**%??%**$" or name:find "^%.%**%[" and not name:find "^%.%[[!^]%.%]" then return true end
  end
  return false
end

---@param effect luahook.Effect
---@return string? problem
function Call:judge_file_read(effect)
  local path = effect.path
  if not path then return "names a file that is known only at run time" end
  local real = hook.path.real(path)
  if not self:may_read(real) then return real == path and "is outside the project" or "leads out of the project" end
  if effect.pattern and may_match_parent(effect.pattern) then return "comes from a glob that may match `..`" end
  if effect.listing then return nil end
  local contents = require "luahook.approve.contents"
  if contents.is_secret(path) then return "holds secrets" end
  if effect.recursive then return contents.judge_search(self, effect, real) end
end

---@param effect luahook.Effect
---@return string? problem
function Call:judge_resource_read(effect)
  local resource = effect.resource --[[@as string]]
  local family, name = resource:match "^([^:]*):(.*)"
  if family == "git" or family == "forge" then return require("luahook.approve.repository").judge(self, effect) end
  if family == "dry-run" then return not PLAIN_DRY_RUNS[name] and "may still reach a server or run code" or nil end
  if family == "environment" then
    local is_public = effect.how == "names" or PUBLIC_VARIABLES:find(" " .. name .. " ", 1, true)
    return not is_public and "may hold a secret" or nil
  end
  if family == "network" then return "is reached over the network" end
  if not LOCAL_STATE:find(" " .. resource .. " ", 1, true) then return "is not known to be harmless to read" end
end

---@param effect luahook.Effect
---@return string? problem
function Call:judge_at_read_level(effect)
  if effect.kind == "unknown" then
    local is_whole_call = (effect.how == "syntax" or effect.how == "quote") and not effect.word
    return is_whole_call and ("cannot be read (%s)"):format(effect.reason) or effect.reason
  end
  if effect.kind ~= "read" then return ("has the effect `%s`, which this level does not permit"):format(effect.kind) end
  if effect.how == "code" then return "holds commands to run, which the level `read` does not permit" end
  if effect.how == "link" then return "gets a link, through which a later command could leave the project" end
  if effect.resource then return self:judge_resource_read(effect) end
  return self:judge_file_read(effect)
end

---@param effect luahook.Effect
---@return string? problem
function Call:judge(effect)
  if self.options.commands and require("luahook.approve.listed").covers(self, effect) then return nil end
  if effect.remote then return "is in a container or on another machine" end
  if effect.guessed then return "rests on a guess" end
  local is_plain_read = effect.kind == "read" and effect.how ~= "code" and not effect.script
  if is_plain_read or self.options.level == "read" then return self:judge_at_read_level(effect) end
  return require("luahook.approve.develop").judge(self, effect)
end

---@param effect luahook.Effect
---@return string
local function subject_of(effect)
  local subject = effect.word or effect.path or effect.resource or effect.command and tostring(effect.command)
  if effect.path then subject = hook.path.inside(hook.project, effect.path) or subject end
  return hook.clip(((subject == "" and "." or subject or "the call"):gsub("%z", "…")), 120)
end

---Another handler may approve a write that this one leaves, and what is on the disk then says nothing about the path.
---@param effect luahook.Effect
---@param unapproved_writes string[]
---@return string? problem
local function judge_after(effect, unapproved_writes)
  for _, written in ipairs(effect.path and unapproved_writes or {}) do
    local is_above = effect.recursive and hook.path.inside(effect.path, written)
    if is_above or hook.path.inside(written, effect.path) then return "is changed earlier in the call" end
  end
end

local MOST_NAMES <const> = 50000
local MOST_OBJECTIONS <const> = 200

---@class luahook.approve.Objection
---@field position integer Of the effect.
---@field reason string

---@param effects luahook.Effect[]
---@param options luahook.ApprovalOptions
---@return luahook.approve.Objection[] objections Empty if the call is approved.
return function(effects, options)
  local objections, unapproved_writes = {}, {}
  if not effects[1] then return objections end
  local project = hook.path.real(hook.project)
  local call = { effects = effects, options = options, project = project, names_left = MOST_NAMES }
  call.checked_folders = {}
  setmetatable(call, Call)
  local holds_home = hook.home and hook.path.inside(project, hook.path.real(hook.home))
  local general_problem = holds_home and "is not approved where the project holds your whole home folder"
  for position, effect in ipairs(effects) do
    local problem = general_problem or judge_after(effect, unapproved_writes) or call:judge(effect)
    if problem then
      objections[#objections + 1] = { position = position, reason = ("`%s` %s"):format(subject_of(effect), problem) }
      if effect.kind == "write" then unapproved_writes[#unapproved_writes + 1] = effect.path end
      if #objections == MOST_OBJECTIONS then general_problem = "follows too much that is not approved" end
    end
  end
  return objections
end
