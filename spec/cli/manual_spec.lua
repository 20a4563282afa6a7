-- Runs the code samples of the README and the manual. Each page has a project of its own, which starts as `luahook init`
-- leaves it, and its blocks are taken in order:
--
--   lua      One that starts with a comment such as `-- Stop/tests.lua` is saved there and run: a handler on a made-up
--            event, a description on its program, a spec under `luahook test`. Any other must compile.
--   json     Must parse.
--   console  Its `$ luahook` lines are run, and must print the lines that follow them, but for digits.
local cli = require "spec.cli.support"
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

local runners = {}

function runners.lua(project, text)
  local path = text:match "^%-%- ([%w_./-]+%.lua)"
  assert(load(text, "=sample"))
  if not path then return end
  path = path:gsub("^%.claude/luahook/", "")
  project:write(".claude/luahook/" .. path, text)
  local event = path:gsub("^async/", ""):match "^[^./]+"
  if path:find "_spec%.lua$" then
    cli.ok(project, "test .claude/luahook/" .. path)
  elseif event == "programs" then
    assert.not_contains(cli.ok(project, "try --bash " .. path:match "([^/]+)%.lua$"), "no description")
  elseif event ~= "lib" then
    assert.contains(cli.ok(project, "try " .. event), path)
  end
end

function runners.json(_, text)
  local value, _, problem = json.decode(text)
  assert(value, problem)
end

function runners.console(project, text)
  local function masked(lines) return (lines:gsub("%d+", "0")) end
  for arguments, expected in (text .. "$"):gsub("\n%$", "\n\0$"):gmatch "%$ luahook ([^\n]*)\n([^\0]*)" do
    local output = cli.run(project, arguments)
    assert.contains(masked(output.stdout .. output.stderr), masked(expected))
  end
end

local pages = { io.open "README.md" and "README.md" or nil }
for _, name in ipairs(support.list "docs") do
  pages[#pages + 1] = name:find "%.md$" and "docs/" .. name or nil
end

describe("the samples of", function()
  for _, page in ipairs(pages) do
    local text, project = support.read(page), nil
    for start, language, sample in text:gmatch "\n()```(%a+)\n(.-\n)```" do
      local line = select(2, text:sub(1, start):gsub("\n", "")) + 1
      if runners[language] then
        it(("%s:%d work"):format(page, line), function()
          project = project or testing.project():repository()
          if not (project:read(cli.LOCAL) or sample:find "^%$ luahook init") then cli.ok(project, "init") end
          runners[language](project, sample)
        end)
      end
    end
  end
end)
