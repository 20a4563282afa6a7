-- Grants and limits: comparing them, and putting them in plain words.

local hook = require "luahook"
local lists = require "luahook.lists"
local manifests = require "luahook.cli.packs.manifest"
local native = require "luahook.native.packs"

local FULL_TRUST <const> = " (FULL TRUST: this can do anything that you can)"

-- The gravest come last, next to the question, where no long list can push them off the screen.
local KINDS <const> = { "read", "env", "git", "transcript", "write", "reply", "setenv", "run" }
local TAKES_GLOBS <const> = { read = true, write = true }
local WORDS <const> = {
  read = "read the files %s",
  env = "read the environment variable %s",
  git = "use git, which shows the history and the contents of tracked files",
  transcript = "read the transcript: all that you, the agent and its tools have said",
  write = "write the files %s",
  reply = "set `%s` in its replies",
  setenv = "set the environment of the agent's shell" .. FULL_TRUST,
  run = "run the program %s" .. FULL_TRUST,
}
local REPLIES <const> = {
  allow = "allow tool calls, which skips your permission prompt",
  defer = "defer tool calls, which pauses the session",
  continue = "stop the agent (`continue`)",
  rewrite = "rewrite tool calls and their output" .. FULL_TRUST,
  updatedPermissions = "change your permission rules and mode (`updatedPermissions`)" .. FULL_TRUST,
  initialUserMessage = "send a first prompt in your name (`initialUserMessage`)",
  classifierContext = "advise the classifier that approves calls in auto mode (`classifierContext`)",
  action = "accept or decline an MCP server's questions for you (`action`)",
  content = "answer an MCP server's questions for you (`content`)",
  displayContent = "change the messages that you are shown (`displayContent`)",
  terminalSequence = "send control sequences to your terminal (`terminalSequence`)",
  watchPaths = "have the agent watch files (`watchPaths`)",
  worktreePath = "make worktrees in place of the agent (`worktreePath`)",
}
local LIMITS <const> = {
  seconds = "take up to %.15g seconds for an event",
  instructions = "use up to %.15g Lua instructions for an event",
  memory = "use up to %.15g MB of memory",
  max_blocks = "keep the agent from stopping up to %.15g times a prompt",
}

---@class luahook.cli.packs.needs
local M = {}

---@param grants luahook.cli.Grants?
---@param kind string
---@return (string|true)[]
local function items_of(grants, kind)
  local value = (grants or {})[kind]
  if type(value) == "table" then return { table.unpack(value) } end
  return { value == true or nil }
end

---@param kind string
---@param item string|true
---@return string? glob What a `!` takes out of `read` or `write`.
local function excluded(kind, item) return TAKES_GLOBS[kind] and tostring(item):match "^!(.*)" end

---@param kind string
---@param item string|true
---@return string? phrase Nil for what needs no grant.
local function in_words(kind, item)
  if kind == "reply" and (REPLIES[item] or native.reply_grants()[item] == false) then return REPLIES[item] end
  local outside = TAKES_GLOBS[kind] and tostring(item):find "^[/~]"
  return WORDS[kind]:format(item) .. (outside and " (OUTSIDE THE PROJECT)" or "")
end

---What `new` allows and `old` does not. Globs are compared as text, so a changed one counts as more.
---@param new luahook.cli.Grants?
---@param old luahook.cli.Grants?
---@return string[] phrases
function M.beyond(new, old)
  local phrases = {}
  for _, kind in ipairs(KINDS) do
    local wanted, held = items_of(new, kind), items_of(old, kind)
    local is_wanted, is_held = lists.set(wanted), lists.set(held)
    for _, item in ipairs(wanted) do
      phrases[#phrases + 1] = not is_held[item] and not excluded(kind, item) and in_words(kind, item) or nil
    end
    for _, item in ipairs(wanted[1] and held or {}) do
      local glob = not is_wanted[item] and excluded(kind, item)
      phrases[#phrases + 1] = glob and ("%s the files %s, which were excluded"):format(kind, glob) or nil
    end
  end
  return phrases
end

---@param old luahook.cli.Grants?
---@param new luahook.cli.Grants?
---@return luahook.cli.Grants grants Under which both versions work. It excludes only what both do.
function M.joined(old, new)
  local joined = {}
  for _, kind in ipairs(KINDS) do
    local before, after = items_of(old, kind), items_of(new, kind)
    local in_before, in_after = lists.set(before), lists.set(after)
    local function stays(item)
      local lifted = before[1] and not in_before[item] or after[1] and not in_after[item]
      return not (lifted and excluded(kind, item)) and item
    end
    local items = lists.map(lists.extend({ table.unpack(before) }, after), stays)
    joined[kind] = items[1] == true or items[1] and items or nil
  end
  return joined
end

---@param pack luahook.cli.Pack
---@param config table The user's luahook.json.
---@param name string
---@return number limit The lowest that the pack gets on any of its events, without a record.
local function usual_limit(pack, config, name)
  local function default(event) return native.default_limits(event)[name] end
  local defaults = lists.map(manifests.events(lists.keys(pack.tree)), default)
  return (config.limits or {})[name] or math.min(math.huge, table.unpack(defaults))
end

---The limits that the record would have to raise. One that the user has set in it is theirs, and stays.
---@param pack luahook.cli.Pack
---@param config table
---@param previous luahook.cli.Manifest? That of the installed version.
---@return table<string, number>
function M.raised_limits(pack, config, previous)
  local recorded = ((config.packs or {})[pack.manifest.name] or {}).limits or {}
  local raised, asked_before = {}, previous and previous.limits or {}
  for name, wanted in pairs(pack.manifest.limits or {}) do
    local is_users = recorded[name] and recorded[name] ~= asked_before[name]
    if not is_users and wanted > (recorded[name] or usual_limit(pack, config, name)) then raised[name] = wanted end
  end
  return raised
end

---@param limits table<string, number>?
---@return string[] phrases
function M.limits_in_words(limits)
  local values = limits or {}
  return lists.map(lists.keys(values), function(name) return LIMITS[name]:format(values[name]) end)
end

---Also spells out the characters that are invisible, or reorder a line.
---@param text string A stranger's.
---@param longest integer?
---@return string
function M.visible(text, longest)
  local function escape(character) return ("\\u{%x}"):format(utf8.codepoint(character)) end
  return (hook.re([[[\p{Cf}\p{Zl}\p{Zp}]+?]]):gsub(hook.clip(text, longest), escape))
end

return M
