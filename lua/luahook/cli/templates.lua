-- What `new` writes. A fresh handler is live at once, so it acts only on something that no real event has.

local lists = require "luahook.lists"
local schema = require "luahook.cli.schema"

local HANDLER <const> = [[
-- $name. `luahook help events` lists what the event holds and what a reply may say.

---@type luahook.$event.Handler
return {$keys
  run = function($parameters)
    if $condition then return { $field = "$text" } end
  end,
}
]]

local SPEC <const> = [[
local testing = require "luahook.testing"

describe("$name", function()
  it("acts on the example", function()
    local result = testing.project():run($acted_on)
    assert.$assertion(result, "$text")
  end)

  it("leaves the rest alone", function()
    local result = testing.project():run($left_alone)
    assert.is_not.$assertion(result, "$text")
  end)
end)
]]

-- A handler for this event takes the place of the agent's own way, so it must work from the start.
local WORKTREE_HANDLER <const> = [[
-- $name. This takes the place of the agent's own way of making a worktree.
local hook = require "luahook"

---@type luahook.WorktreeCreate.Handler
return {
  limits = { seconds = 50 },
  run = function(event)
    local path = hook.project .. "/.claude/worktrees/" .. event.name
    if hook.fs.stat(path) then return { worktreePath = path } end
    local result = assert(hook.run { "git", "worktree", "add", "-b", "worktree-" .. event.name, path })
    return result.ok and { worktreePath = path } or { deny = result.stderr }
  end,
}
]]

local WORKTREE_SPEC <const> = [[
local testing = require "luahook.testing"

describe("$name", function()
  it("makes a worktree", function()
    local project = testing.project({ README = "Hello" }):repository()
    assert.prints(project:run(testing.event("WorktreeCreate", { name = "topic" })), ".claude/worktrees/topic")
    assert.equal("Hello", project:read ".claude/worktrees/topic/README")
  end)
end)
]]

---@param name string
---@return table<string, string>
local function for_guard(name)
  return {
    keys = ('\n  command = "example-%s",'):format(name:lower()),
    parameters = "_, command",
    condition = 'command:flag "--force"',
    field = "deny",
    assertion = "denies",
    acted_on = ('testing.bash "make && example-%s --force"'):format(name:lower()),
    left_alone = ('testing.bash "example-%s --help"'):format(name:lower()),
  }
end

---@param event luahook.cli.Event
---@return table<string, string>
local function for_other(event)
  local gives_context = lists.set(lists.names(schema.reply(event)))["context"] and not event.keeps_going
  local subject = event.matched or event.name == "UserPromptSubmit" and "prompt" or "session_id"
  local function example(value) return ('testing.event("%s", { %s = "%s" })'):format(event.name, subject, value) end
  return {
    keys = "",
    parameters = "event",
    condition = ('event.%s == "example"'):format(subject),
    field = gives_context and "context" or "systemMessage",
    assertion = gives_context and "adds_context" or "tells_user",
    acted_on = example "example",
    left_alone = example "other",
  }
end

---@param event luahook.cli.Event
---@param name string
---@return string handler
---@return string spec
return function(event, name)
  if event.name == "WorktreeCreate" then
    return (WORKTREE_HANDLER:gsub("$name", name)), (WORKTREE_SPEC:gsub("$name", name))
  end
  local values = event.name == "PreToolUse" and for_guard(name) or for_other(event)
  values.name, values.event = name, event.name
  values.text = event.refusal == "exit" and "/tmp/" .. name or ("This is %s."):format(name)
  return (HANDLER:gsub("%$([%a_]+)", values)), (SPEC:gsub("%$([%a_]+)", values))
end
