-- A path with a glob in it starts with real folders, whose names may look like globs: `[work] app/.en*`.
local hook = require "luahook"

local SPECIAL <const> = "[][*?{}\\]"
local LONGEST_PATH <const> = 4096

---@class luahook.guard.globs
local globs = {}

---@param folder string
---@return string glob Takes that folder alone.
function globs.quote(folder) return (folder:gsub(SPECIAL, "\\%0")) end

---@param path string Absolute.
---@return string folder The longest start that needs no expanding, with no slash at its end.
---@return string rest Starts with a slash.
function globs.split(path)
  local last = 0
  for name, slash in path:gmatch "([^/]*)()/" do
    if name:find "\0" or slash > LONGEST_PATH then break end
    if name:find(SPECIAL) and not hook.fs.stat(path:sub(1, slash - 1)) then break end
    last = slash - 1
  end
  return path:sub(1, last), path:sub(last + 1)
end

return globs
