local hook = require "luahook"
local notify = require "notify"

return function(event) return notify((hook.secrets.redact(event.message))) end
