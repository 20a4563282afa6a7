-- For specs of hooks: scratch projects, events, and assertions on the answer. It runs under busted, not in the host,
-- and drives the real binary.

local events = require "luahook.testing.events"
local project = require "luahook.testing.project"
require "luahook.testing.assertions"

---@class luahook.testing: luahook.testing.events
local M = setmetatable({}, { __index = events })

M.quote = project.quote

---A scratch project with a home folder of its own. Both are removed when the specs end.
---@param files? table<string, string> What it starts with, by path.
---@return luahook.testing.Project
function M.project(files)
  local spec_folder = debug.getinfo(2, "S").source:match "^@(.*)/[^/]*$" or "."
  return project.new(os.getenv "LUAHOOK_SCRIPTS" or spec_folder, files)
end

return M
