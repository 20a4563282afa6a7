-- Keeps the agent going while the tests fail, but runs them only if it edited files. `max_blocks` ends the argument.
local edits = require "edits"
local hook = require "luahook"

local TEST = hook.options.test or { "make", "test" }

return {
  limits = { seconds = 55 }, -- for a longer suite, raise the registration's timeout too
  max_blocks = 3,
  run = function(event)
    local still_failing = event.stop_hook_active and hook.state.session.get "failing"
    if not (still_failing or edits.any()) then return end

    local name = table.concat(TEST, " ")
    local result = assert(hook.run(TEST, { timeout = hook.remaining() * 0.9 }))
    edits.reset()
    hook.state.session.set("failing", not result.ok and not result.timed_out)
    if result.ok then return end
    if result.timed_out then return { systemMessage = ("`%s` took too long; the edits are untested."):format(name) } end
    local output = result.stdout:sub(-3000) .. result.stderr:sub(-2000)
    return { block = ("`%s` fails. Fix that before you stop.\n%s"):format(name, output) }
  end,
}
