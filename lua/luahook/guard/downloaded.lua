-- Whether a command's output comes from the network.

local DOWNLOADERS = { curl = true, wget = true, fetch = true, http = true, https = true, xh = true, nc = true }

---Answers so far, so that a long pipeline is followed only once.
---@type table<luahook.Command, boolean>
local known = {}

---@param command luahook.Command?
---@return boolean
return function(command)
  local waiting, seen = { command }, {}
  while command and waiting[1] do
    local current = table.remove(waiting)
    if DOWNLOADERS[current.program] or known[current] then
      known[command] = true
      return true
    end
    if not seen[current] and known[current] == nil then
      seen[current] = true
      waiting[#waiting + 1] = current.feeder
      for _, source in pairs(current.sources or {}) do
        waiting[#waiting + 1] = source
      end
    end
  end
  for clean in pairs(seen) do
    known[clean] = false
  end
  return false
end
