-- Whether a command's output comes from the network.

local DOWNLOADERS = { curl = true, wget = true, fetch = true, http = true, https = true, xh = true, nc = true }

---@param command luahook.Command?
---@return boolean
return function(command)
  local waiting, seen = { command }, {}
  while waiting[1] do
    local current = table.remove(waiting)
    if DOWNLOADERS[current.program] then return true end
    if not seen[current] then
      seen[current] = true
      waiting[#waiting + 1] = current.feeder
      for _, source in pairs(current.sources or {}) do
        waiting[#waiting + 1] = source
      end
    end
  end
  return false
end
