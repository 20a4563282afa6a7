-- Says how many of the agents' calls in $LUAHOOK_CORPUS have no undescribed program or option, and lists what is missing.
-- With commands as arguments, it shows their effects instead.
local effects = require "spec.effects.support"
local support = require "spec.support"

local project = support.hooks()

if arg[1] then
  for index, list in ipairs(effects.of_commands(project, { table.unpack(arg) })) do
    print(arg[index])
    for _, effect in ipairs(list) do
      print("  " .. effects.line(project, effect))
    end
  end
  return
end

local commands, rows = effects.agent_calls(project)
local total, described, counts, examples, missing = 0, 0, {}, {}, {}
for index, list in ipairs(effects.of_commands(project, commands)) do
  local is_described = true
  for _, effect in ipairs(list) do
    if effects.is_undescribed(effect) then
      local name = effects.line(project, effect)
      if not counts[name] then missing[#missing + 1] = name end
      counts[name] = (counts[name] or 0) + rows[index].count
      examples[name] = commands[index]
      is_described = false
    end
  end
  total = total + rows[index].count
  described = described + (is_described and rows[index].count or 0)
end

table.sort(missing, function(a, b) return counts[a] > counts[b] end)
for _, name in ipairs(missing) do
  local example = examples[name]:gsub("%s+", " "):gsub(project.root:gsub("%p", "%%%0"), ".")
  print(("%5d  %-40s %s"):format(counts[name], name:sub(1, 40), example:sub(1, 110)))
end
print(("%d of %d calls are described (%.1f%%)"):format(described, total, 100 * described / total))
