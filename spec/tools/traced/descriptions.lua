-- The built-in descriptions, as the build compiles them.
local json = require "dkjson"
local support = require "spec.support"

package.path = "lua/?.lua;" .. package.path
local compile = require "luahook.describe.compile"

local M = {}

-- By each of a program's names.
M.all = {}
for _, group in ipairs(support.list "lua/programs") do
  for _, file in ipairs(group:find "%.lua$" and {} or support.list("lua/programs/" .. group)) do
    local source, name = dofile(("lua/programs/%s/%s"):format(group, file)), file:gsub("%.lua$", "")
    local description = json.decode((compile(source, name, file)))
    description.group = group
    for each in (source.names or name):gmatch "%S+" do
      M.all[each] = description
    end
  end
end

-- The options that are listed by their whole name, as { name = "-o", value = "=" }. `value` is "", "=", "?" and so on.
function M.options_of(description)
  local options, seen = {}, {}
  for name, value in description.all_options:gmatch "(%-[^%s=?;]*[^%s=?;.])([=?;.]*)" do
    if not name:find "%*" and not seen[name] then options[#options + 1] = { name = name, value = value } end
    seen[name] = true
  end
  return options
end

return M
