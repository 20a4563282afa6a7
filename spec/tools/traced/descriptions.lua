-- The built-in descriptions, as the build compiles them.
local json = require "dkjson"
local support = require "spec.support"

package.path = "lua/?.lua;" .. package.path
local compile = require "luahook.describe.compile"

local M = {}

M.among = require("luahook.describe.words").among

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

-- What a wildcard such as `--retry-*=` says about the value of an option that is not listed itself, or nil.
function M.value_by_wildcard(description, name)
  local found
  for start, wildcard, value in description.all_options:gmatch "(%-[^%s=?;*]*)(%*?)([=?;.]*)" do
    if wildcard == "" and start:gsub("%.$", "") == name then return nil end
    if wildcard == "*" and name:sub(1, #start) == start then found = found or value end
  end
  return found
end

local function names_option(list, name)
  for item in list:gmatch "%S+" do
    local start = item:match "^(.*)%*"
    if item:gsub("[=?;.]+$", "") == name or start and name:sub(1, #start) == start then return true end
  end
  return false
end

-- Whether the option is let through with nothing said about it. A function may say anything, so it counts for nothing.
function M.is_plain(description, name)
  local effects = (description.effects or "") .. " "
  local may_do_anything = effects:find "unknown" or effects:find "%f[%a]run[ ,]" or effects:find "run:text"
  if description.inspect or description.role or may_do_anything then return false end
  for names in pairs(description.when or {}) do
    if names_option(names, name) then return false end
  end
  for _, key in ipairs { "inert", "folder", "shell_text" } do
    if names_option(description[key] or "", name) then return false end
  end
  return (description.syntax or ""):find "any%-words" ~= nil or names_option(description.all_options, name)
end

return M
