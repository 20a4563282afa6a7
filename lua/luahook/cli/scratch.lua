-- Temporary folders.

local files = require "luahook.native.files"
local system = require "luahook.native.system"
local terminal = require "luahook.cli.terminal"

---@class luahook.cli.scratch
local M = {}

---Removes a folder and all that it holds, following no link.
---@param folder string Absolute.
function M.remove(folder)
  for name, kind in pairs(files.list(folder) or {}) do
    local remove = kind == "directory" and M.remove or os.remove
    remove(folder .. "/" .. name)
  end
  os.remove(folder)
end

---A new folder, for a `<close>` variable: it goes when that does.
---@return { path: string }
function M.folder()
  local named = os.getenv "TMPDIR" or ""
  local path = terminal.must(system.temporary_folder(named ~= "" and named or "/tmp"))
  return setmetatable({ path = path }, { __close = function() M.remove(path) end })
end

return M
