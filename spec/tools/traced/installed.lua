-- Finds the real programs that the descriptions are about: the machine's own, and those that `install` has fetched.
local lfs = require "lfs"

local M = {}

-- Only `isolated` sets it.
M.fetched = os.getenv "LUAHOOK_PROGRAMS"

M.DEBIAN_PATH = "/usr/bin:/usr/sbin:/bin:/sbin"

-- The makers' own packages come first, since they are newer than Debian's.
M.PATH = M.DEBIAN_PATH
if M.fetched then M.PATH = ("%s/npm/node_modules/.bin:%s/conda/bin:%s"):format(M.fetched, M.fetched, M.PATH) end

-- Whether one of the folders in `path` has a program of that name.
function M.has(path, name)
  for folder in path:gmatch "[^:]+" do
    if lfs.attributes(folder .. "/" .. name, "mode") == "file" then return true end
  end
  return false
end

-- Such as git-add, which git keeps in a folder of its own.
function M.is_part_of_git(name) return name:find "^git%-" and M.has("/usr/lib/git-core", name) end

function M.is_in_debian(name) return M.has(M.DEBIAN_PATH, name) or M.is_part_of_git(name) end

return M
