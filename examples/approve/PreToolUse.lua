-- Skips the permission prompt for calls that only read the project. The level "develop" adds the project's own build,
-- tests, lint and format, changes that undo has saved, and commits. See docs/approval.md.
local hook = require "luahook"

-- In luahook.json: {"options": {"approval": {"level": "develop", "commands": ["make docs"], "readable": ["~/notes"]}}}
return require("luahook.approve").handler(hook.options.approval or { level = "read" })
