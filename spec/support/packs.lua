-- Projects with packs in them, put in place as `luahook add` leaves them.
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local M = {}

-- A project whose pack `acme` has these files and this record, beside the user's own scripts.
function M.with(files, record, own)
  local scripts = { ["luahook.json"] = record and json.encode { packs = { acme = record } } }
  for path, source in pairs(files) do
    scripts["packs/acme/" .. path] = source
  end
  for path, source in pairs(own or {}) do
    scripts[path] = source
  end
  return support.hooks(scripts)
end

function M.granted(grants) return M.with({}, grants and { grants = grants }) end

-- Runs `body` as a handler of the pack, and gives back all that it returns, then the run's result.
function M.evaluate(project, body, event)
  local source = [[local results, values = table.pack((function() %s
    end)()), {}
    for index = 1, results.n do values[tostring(index)] = results[index] end
    return hook.json.encode(values)]]
  project:write(project.scripts .. "/packs/acme/UserPromptSubmit.lua", support.handler(source:format(body)))
  local result = project:run(event or testing.prompt "hello")
  local values = {}
  for index, value in pairs(json.decode(assert(result.context, result.stdout):match "^%[pack acme%] (.*)")) do
    values[tonumber(index)] = value
  end
  return values, result
end

return M
