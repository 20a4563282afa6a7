-- Says how each described program was checked. One that Debian has must run under strace, or be listed with a reason.
local descriptions = require "spec.tools.traced.descriptions"
local installed = require "spec.tools.traced.installed"
local lists = require "luahook.lists"

local IS_EXCUSED = {}
for _, names in pairs(require "spec.tools.traced.untraced") do
  for name in names:gmatch "%S+" do
    IS_EXCUSED[name] = true
  end
end

local function names_where(holds) return lists.filter(lists.keys(descriptions.all), holds) end

-- A help need not show every option, and BSD's are described too, so these are for a reader to judge.
local function save_unseen(unseen)
  local path = installed.fetched .. "/help/unseen.txt"
  local file <close> = assert(io.open(path, "w"))
  for _, title in ipairs(lists.keys(unseen)) do
    file:write(title, ":", unseen[title], "\n")
  end
  print("The described options that a help does not show are in " .. path)
end

-- `helped` and `unseen` come from help.lua, and `traced` from predictions.lua.
return function(checked, report)
  local helped, traced = checked.helped, checked.traced
  local function is_untraced(name) return installed.is_in_debian(name) and not traced[name] end
  for _, name in ipairs(names_where(is_untraced)) do
    if not IS_EXCUSED[name] then report(name .. ": has no harmless call, and no reason in untraced.lua") end
  end
  save_unseen(checked.unseen)
  local unchecked = names_where(function(name) return not traced[name] and not helped[name] end)
  print("Neither traced nor compared with a help: " .. table.concat(unchecked, " "))
  for _, row in ipairs {
    { "described", function() return true end },
    { "found in Debian's folders", installed.is_in_debian },
    { "traced", function(name) return traced[name] == "whole" end },
    { "traced for the files that they change", function(name) return traced[name] == "changes" end },
    { "listed with a reason for not being traced", is_untraced },
    { "compared with their help", function(name) return helped[name] end },
  } do
    print(("%4d programs %s"):format(#names_where(row[2]), row[1]))
  end
  print(("%4d programs neither traced nor compared"):format(#unchecked))
end
