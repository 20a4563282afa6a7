local note_listing = require "luahook.describe.environment"

return { role = "declare", syntax = "exports succeeds", options = "-n -p", operands = "text", inspect = note_listing }
