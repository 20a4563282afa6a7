-- Whether files were edited since the last `reset`: by an editing tool, or, in a repository, by any other means.
local hook = require "luahook"

local M = {}

---@return table<string, string> stamps Of the files that differ from the last commit.
local function changed_files()
  local stamps, root = {}, hook.git.root(hook.project)
  local status = root and hook.git.status(root)
  for _, file in ipairs(status and status.files or {}) do
    local stat = hook.fs.stat(root .. "/" .. file.path)
    stamps[file.path] = stat and stat.mtime .. " " .. stat.size or "gone"
  end
  return stamps
end

function M.note() assert(hook.state.session.set("edited", true)) end

function M.reset()
  assert(hook.state.session.set("edited", nil))
  assert(hook.state.session.set("stamps", changed_files()))
end

---@return boolean
function M.any()
  if hook.state.session.get "edited" then return true end
  local before = hook.state.session.get "stamps"
  for path, stamp in pairs(before and changed_files() or {}) do
    if before[path] ~= stamp then return true end
  end
  return false
end

return M
