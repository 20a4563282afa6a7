-- Findings about the descriptions in programs/. A handler would find a broken one only once a call names its program.

local effects = require "luahook.native.effects"
local places = require "luahook.cli.place"
local terminal = require "luahook.cli.terminal"

---@param place luahook.cli.Place
---@param report luahook.cli.Report
return function(place, report)
  if places.is_pack(place.directory) then return end
  for _, problem in ipairs(effects.problems(place.directory)) do
    local where, cause = problem:match "^(.-): (.*)"
    report("error", terminal.short(place.directory) .. "/" .. where, cause, "mend the description, or remove it")
  end
end
