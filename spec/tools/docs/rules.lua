-- The reference of the guard's rules. What a rule stops is the comment above it, which costs the guard nothing to load.
local markdown = require "spec.tools.docs.markdown"
local rules = require "luahook.guard.rules"
local support = require "spec.support"

local PAGE <const> = [[
# Reference: the guard's rules

Each of the guard's questions and refusals ends with one of these ids. [The guard](../guard.md#changing-a-rule) shows
how to change a rule's verdict or give it exceptions.

%s
]]

local rows = {}
for comment, id in support.read("lua/luahook/guard/rules.lua"):gmatch '\n  %-%- (.-)\n  %["([%w-]+)"%]' do
  local stops = comment:gsub("\n  %-%-", "")
  table.insert(rows, { markdown.code(id), rules.by_id[id].verdict, stops })
end
assert(#rows == #rules.list, "each rule in lua/luahook/guard/rules.lua needs a comment that says what it stops")

return PAGE:format(markdown.table({ "Rule", "Default", "What it stops" }, rows))
