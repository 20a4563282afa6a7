-- Keeps a prompt that holds a credential from the model. The refusal names its kind, and never quotes it.
local hook = require "luahook"

return {
  on_error = "deny",
  run = function(event)
    local kind = hook.secrets.find(event.prompt)
    if not kind then return end
    return {
      block = ("Not sent: the prompt seems to hold a credential (%s). Name a variable that holds it."):format(kind),
      suppressOriginalPrompt = true,
    }
  end,
}
