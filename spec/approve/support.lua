-- Judges many commands in one run of the binary.
local json = require "dkjson"
local support = require "spec.support"

local M = {}

local BODY = [[local effects_of, judge = require("luahook.native.descriptions").effects, require "luahook.approve.judge"
  local given, reasons = hook.json.decode(hook.fs.read "~/calls.json"), {}
  for index, call in ipairs(given.calls) do
    local objection = judge(effects_of(call.command, call.cwd or hook.cwd), given.options)[1]
    reasons[index] = objection and objection.reason or false
  end
  assert(hook.fs.write("~/reasons.json", hook.json.encode(reasons)))]]

-- For each call, which has a `command` and may have a `cwd`: why it is not approved, or false if it is.
function M.reasons(project, calls, options)
  project:write("~/calls.json", json.encode { calls = calls, options = options })
  project:write(project.scripts .. "/luahook.json", '{"limits":{"seconds":50,"instructions":2000000000}}')
  support.evaluate(project, BODY)
  return json.decode(support.read(project.home .. "/reasons.json"))
end

return M
