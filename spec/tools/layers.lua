-- Checks the includes of the C files that are given as arguments. A folder of host/ may include only itself and the
-- folders before it here, and only host/os/ may include the headers of the system.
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

-- ISO C's, Lua's, PCRE2's and xxHash's.
local PORTABLE_HEADERS = {}
for name in
  ([[assert ctype errno float inttypes limits locale math setjmp signal stdalign stdarg stdbool stddef stdint stdio
  stdlib stdnoreturn string time wchar wctype lauxlib lua lualib pcre2 xxhash]]):gmatch "%w+"
do
  PORTABLE_HEADERS[name .. ".h"] = true
end

-- The one header that shows the system's types. Only the C files beside it may include it.
local SYSTEM_HEADER = "os/posix.h"

local rank = {}
for index, folder in ipairs(LAYERS) do
  rank[folder] = index
end

local faults = 0

local function fault(path, number, text)
  faults = faults + 1
  io.stderr:write(("%s:%d: %s\n"):format(path, number, text))
end

local function may_see_system(path) return path:find "^host/os/.*%.c$" or path == "host/" .. SYSTEM_HEADER end

local function shows_system(line)
  local header = line:match "^%s*#%s*include%s*<(.-)>"
  if header then return not PORTABLE_HEADERS[header] end
  return line:find(SYSTEM_HEADER .. '"', 1, true) or line:find "^%s*#%s*define%s+_%u+_[%u_]*SOURCE"
end

local function check_file(path)
  local folder = path:match "^host/([^/]+)/"
  if folder and not rank[folder] then return fault(path, 1, "its folder is not in spec/tools/layers.lua") end
  local number = 0
  for line in io.lines(path) do
    number = number + 1
    local included = line:match '^#include "([^/"]+)/'
    if folder and included and (rank[included] or math.huge) > rank[folder] then
      fault(path, number, ("%s/ may not include %s/"):format(folder, included))
    end
    if shows_system(line) and not may_see_system(path) then
      fault(path, number, "only the C files of host/os/ may use more than ISO C; add a function there")
    end
  end
end

for _, path in ipairs(arg) do
  check_file(path)
end
os.exit(faults == 0)
