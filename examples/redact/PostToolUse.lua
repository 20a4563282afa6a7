-- Takes credentials out of every tool's output before the model sees it. If this fails, the output is withheld.
-- It knows them by their form, so it also finds those that the starter scripts have no value for.
local hook = require "luahook"

return {
  rewrites = true,
  run = function(event)
    local output, count = hook.secrets.redact(event.tool_response)
    if count == 0 then return end
    return {
      rewrite = output,
      context = "Credentials in this output were replaced with [redacted ...]. Never write those marks into a file.",
    }
  end,
}
