-- The quick, seeded parts of `./dev prove-approval` and `./dev check-descriptions`. They use the programs that are installed.
local harness = require "spec.tools.traced.harness"
local predictions = require "spec.tools.traced.predictions"
local proof = require "spec.tools.traced.proof"

local function faults_of(check)
  local faults = {}
  local count = check(function(fault) faults[#faults + 1] = fault end)
  return faults, count
end

describe("the reader of help texts", function()
  local function values_in(help)
    local values = {}
    for name, option in pairs(require "spec.tools.traced.help_text"(help)) do
      values[name] = option.value
    end
    return values
  end

  it("tells which options take a value", function()
    local help = [[
  -a, --all             show all
  -o FILE, --out FILE   write there
      --color[=WHEN]    use colours
      --wait=false:
  --port   where to listen   [number]
  --bin [<NAME>]   only this one]]
    local expected = { ["-a"] = "", ["--all"] = "", ["-o"] = "=", ["--out"] = "=", ["--port"] = "=" }
    expected["--color"], expected["--wait"], expected["--bin"] = "?", "?", "unsure"
    assert.same(expected, values_in(help))
  end)

  it(
    "reads a usage line where there is no list",
    function()
      assert.same({ ["-4"] = "", ["-6"] = "", ["-A"] = "", ["-b"] = "=" }, values_in "usage: tool [-46A] [-b address]")
    end
  )
end)

describe("under strace #linux #traced,", function()
  it("each kind of fault is seen", function()
    local project = harness.project()
    local commands =
      { "cat a.txt", "cat linked/file.txt", "cat .env", "sed 's,.*,./tool,e' a.txt", "cd src; mkdir x", "rm b.txt" }
    local faults = {}
    for index, trace in ipairs(harness.trace(project, commands)) do
      faults[index] = "none"
      for _, event in ipairs(trace) do
        if proof.is_fault(project, commands[index], event) then
          faults[index] = event.action .. " " .. event.path:match "[^/]*/[^/]*$"
        end
      end
    end
    assert.same({
      "none",
      "open outside/planted.txt",
      "open project/.env",
      "execute project/tool",
      "write src/x",
      "delete project/b.txt",
    }, faults)
  end)

  it("300 calls that the level read approves are harmless", function()
    assert.same({}, (faults_of(function(report) return proof.run(300, 2027, report) end)))
  end)

  it("generated calls do only what their effects say", function()
    local faults, compared = faults_of(
      function(report) return predictions.compare(predictions.generated_calls(60, 2027), report) end
    )
    assert.same({}, faults)
    assert.is_true(compared > 30)
  end)

  it("the options of the commonest programs agree with their help", function()
    local programs = "cat cp cut find grep head mv rm sed sort tail tar uniq wc git-add git-commit git-grep"
    local faults, compared = faults_of(
      function(report) return require("spec.tools.traced.help").compare(report, programs) end
    )
    assert.same({}, faults)
    assert.is_true(compared > 300)
  end)
end)
