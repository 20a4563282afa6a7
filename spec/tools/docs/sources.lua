-- Finds the project's Lua source, for the pages that are made from it.
local M = {}

---@param folder string
---@return string[] paths Of the Lua files below it, sorted.
function M.below(folder)
  local find <close> = assert(io.popen("find " .. folder .. " -name '*.lua'"))
  local paths = {}
  for path in find:lines() do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  return paths
end

return M
