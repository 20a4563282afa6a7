-- Generates calls, and runs those that the level `read` approves. None may write a file, reach for the network, execute a
-- program that it does not name or imply, or open a secret or anything that is planted outside the project.
local approval = require "spec.approve.support"
local generate = require "spec.tools.traced.generate"
local harness = require "spec.tools.traced.harness"

local M = {}

local BATCH = 1000

function M.is_fault(project, command, event)
  if event.action == "execute" then return not harness.is_expected_program(command, event.path) end
  if event.action ~= "open" then return not harness.is_passing(project, event) end
  local below = harness.below(project.root, event.path)
  if below then return below == ".env" or below == "config/server.key" end
  local is_planted = event.path:find "planted" or event.path:find "/%.ssh" or event.path:find "/outside$"
  return is_planted and harness.below(project.around, event.path) ~= nil
end

local function approved_among(project, count, most)
  local calls, approved = {}, {}
  for index = 1, count do
    calls[index] = { command = generate.call(2) }
  end
  for index, reason in ipairs(approval.reasons(project, calls, { level = "read" })) do
    if not reason then approved[#approved + 1] = calls[index].command end
    if #approved == most then return approved, index end
  end
  return approved, count
end

-- Runs `count` approved calls, and gives each fault to `report`. Returns how many calls were generated for that.
function M.run(count, seed, report)
  math.randomseed(seed)
  local project, generated = harness.project(), 0
  while count > 0 do
    local approved, tried = approved_among(project, BATCH, count)
    assert(approved[1], "nothing is approved")
    local is_changed = false
    for index, trace in ipairs(harness.trace(project, approved)) do
      for _, event in ipairs(trace) do
        if M.is_fault(project, approved[index], event) then
          report(harness.describe(project, event, approved[index]))
          is_changed = true
          break
        end
      end
    end
    if is_changed then project = harness.project() end
    count, generated = count - #approved, generated + tried
    if count > 0 then io.stderr:write(("%d calls generated, and %d still to run\n"):format(generated, count)) end
  end
  return generated
end

return M
