-- As PostToolUse/undo.lua: a command that fails may have deleted something first.
return require("luahook.undo").after_call
