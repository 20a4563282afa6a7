-- What a copy of one folder onto another would lose there. A backup folder may be vast, and only little of it at risk.

local files = require "luahook.native.files"

local MOST_NAMES <const> = 20000

---@param from string
---@param to string
---@return boolean is_same As far as rsync would look.
local function looks_same(from, to)
  local source, target = files.stat(from), files.stat(to)
  return source ~= nil and target ~= nil and source.size == target.size and source.mtime == target.mtime
end

---@param from string A folder.
---@param to string A folder.
---@param is_mirror boolean Find what `from` lacks, and not what it would replace.
---@return string[]? paths Below `to`. Nil if there are too many names to look at.
return function(from, to, is_mirror)
  local lost, waiting, count = {}, { "" }, 0
  for _, below in ipairs(waiting) do
    local sources = files.list(from .. below) or {}
    for name, kind in pairs(files.list(to .. below) or {}) do
      local path = below .. "/" .. name
      count = count + 1
      if count > MOST_NAMES then return nil end
      if kind == "directory" and sources[name] == "directory" then
        waiting[#waiting + 1] = path
      elseif is_mirror then
        lost[#lost + 1] = sources[name] ~= kind and to .. path or nil
      elseif sources[name] and not looks_same(from .. path, to .. path) then
        lost[#lost + 1] = to .. path
      end
    end
  end
  return lost
end
