-- Effects as short lines that a spec can compare.
local json = require "dkjson"
local support = require "spec.support"

local M = {}

local FLAGS = { "recursive", "partial", "guessed", "after_failed_cd" }

-- A path in the project is relative, the project itself is `.`, and the home folder is `~`.
local function shortened(project, path)
  if path == project.root then return "." end
  if path:sub(1, #project.root + 1) == project.root .. "/" then return path:sub(#project.root + 2) end
  return path:sub(1, #project.home) == project.home and "~" .. path:sub(#project.home + 1) or path
end

-- Such as "write:replace out.txt", "delete build recursive" or "unknown:option --fast".
function M.line(project, effect)
  local words = { effect.how and effect.kind .. ":" .. effect.how or effect.kind }
  local target = effect.path and shortened(project, effect.path)
    or effect.resource
    or effect.word and shortened(project, effect.word)
  words[#words + 1] = target and target:gsub("%z", "?")
  for _, flag in ipairs(FLAGS) do
    if effect[flag] then words[#words + 1] = flag end
  end
  return table.concat(words, " ")
end

-- The effects of each command in the project's folder, from one run of the binary.
function M.of_commands(project, commands)
  project:write("~/commands.json", json.encode(commands))
  project:write(project.scripts .. "/luahook.json", '{"limits":{"seconds":50,"instructions":2000000000}}')
  local body = [[local effects_of, all = require("luahook.native.descriptions").effects, {}
    for index, command in ipairs(hook.json.decode(hook.fs.read "~/commands.json")) do
      all[index] = effects_of(command, hook.cwd)
    end
    assert(hook.fs.write("~/effects.json", hook.json.encode(all)))]]
  support.evaluate(project, body)
  return json.decode(support.read(project.home .. "/effects.json"))
end

-- Defines a spec for each row: a command, then the lines of all its effects in any order. `files` are in the project.
function M.specify(rows, files, variables)
  local busted = require "busted"
  local project, found
  busted.lazy_setup(function()
    local commands = {}
    for index, row in ipairs(rows) do
      commands[index] = row[1]
    end
    project = support.hooks({}, files)
    for name, value in pairs(variables or {}) do
      project.env[name] = value
    end
    found = M.of_commands(project, commands)
  end)
  for index, row in ipairs(rows) do
    busted.it(row[1], function()
      local expected, actual = { table.unpack(row, 2) }, {}
      for position, effect in ipairs(found[index]) do
        actual[position] = M.line(project, effect)
      end
      table.sort(expected)
      table.sort(actual)
      busted.assert.same(expected, actual)
    end)
  end
end

local UNDESCRIBED = { program = true, subcommand = true, option = true, operand = true }

-- Whether the effect says that a description is missing, and not that something is known only at run time.
function M.is_undescribed(effect) return effect.kind == "unknown" and UNDESCRIBED[effect.how] end

function M.first_undescribed(list)
  for _, effect in ipairs(list) do
    if M.is_undescribed(effect) then return effect end
  end
end

-- The calls that agents made in ordinary work, moved into the project.
function M.agent_calls(project)
  local commands, rows = {}, {}
  for line in io.lines(support.corpus .. "/agent-calls.jsonl") do
    local row = json.decode(line)
    row.command = row.command:gsub("{project}", project.root):gsub("{home}", project.home)
    rows[#rows + 1], commands[#rows + 1] = row, row.command
  end
  return commands, rows
end

return M
