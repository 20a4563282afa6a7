-- Keeps track of the files that were edited since the tests last ran. A call's effects name most of them. In a
-- repository, git shows the rest, such as what a script has written.
local hook = require "luahook"
local session = hook.state.session

local M = {}

---@return table<string, string> stamps By path, for the files that differ from the last commit.
local function changed_files()
  local stamps, root = {}, hook.git.root(hook.project)
  local status = root and hook.git.status(root)
  for _, file in ipairs(status and status.files or {}) do
    local path = root .. "/" .. file.path
    local stat = hook.fs.stat(path)
    stamps[path] = stat and stat.mtime .. " " .. stat.size or "gone"
  end
  return stamps
end

---@param effect luahook.Effect
function M.note(_, effect)
  if not hook.toolchain.is_source(effect.path) then return end
  assert(session.update("test-gate edited", function(edited)
    edited = edited or {}
    edited[effect.path] = true
    return edited
  end))
end

function M.start_turn() assert(session.set("test-gate stamps", changed_files())) end

function M.forget()
  assert(session.set("test-gate edited", nil))
  M.start_turn()
end

---@return string[] paths Sorted.
function M.edited()
  local edited, before, paths = session.get "test-gate edited" or {}, session.get "test-gate stamps", {}
  for path, stamp in pairs(before and changed_files() or {}) do
    if before[path] ~= stamp and hook.toolchain.is_source(path) then edited[path] = true end
  end
  for path in pairs(edited) do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  return paths
end

return M
