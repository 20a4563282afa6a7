-- Checks the includes of the C files that are given as arguments. A folder of host/ may include only itself and the
-- folders before it here.
local LAYERS = {
  "base",
  "os",
  "embed",
  "json",
  "shell",
  "protocol",
  "effects",
  "directory",
  "undo",
  "vm",
  "handler",
  "worker",
  "pack",
  "answer",
  "run",
  "manage",
}

local rank = {}
for index, folder in ipairs(LAYERS) do
  rank[folder] = index
end

local faults = 0

local function fault(path, number, text)
  faults = faults + 1
  io.stderr:write(("%s:%d: %s\n"):format(path, number, text))
end

local function check_file(path)
  local folder = path:match "^host/([^/]+)/"
  if not folder then return end
  if not rank[folder] then return fault(path, 1, "its folder is not in spec/tools/layers.lua") end
  local number = 0
  for line in io.lines(path) do
    number = number + 1
    local included = line:match '^#include "([^/"]+)/'
    if included and (rank[included] or math.huge) > rank[folder] then
      fault(path, number, ("%s/ may not include %s/"):format(folder, included))
    end
  end
end

for _, path in ipairs(arg) do
  check_file(path)
end
os.exit(faults == 0)
