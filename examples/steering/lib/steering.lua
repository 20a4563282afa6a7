-- Shows the agent which steering documents exist, so that it reads only those that it needs.
local hook = require "luahook"

local FOLDER = ".agents/steering/"
local MOST = 100

return function()
  local paths = assert(hook.fs.glob(FOLDER .. "**"))
  if #paths == 0 then return end

  local lines, listed = { "Read the documents in " .. FOLDER .. " that bear on your task:" }, {}
  for index = 1, math.min(#paths, MOST) do
    local prefix, indent = "", ""
    for name in paths[index]:sub(#FOLDER + 1):gmatch "[^/]+/?" do
      prefix, indent = prefix .. name, indent .. "  "
      if not listed[prefix] then lines[#lines + 1] = indent .. hook.clip(name, 80) end
      listed[prefix] = true
    end
  end
  if #paths > MOST then lines[#lines + 1] = ("  and %d more files"):format(#paths - MOST) end
  return table.concat(lines, "\n")
end
