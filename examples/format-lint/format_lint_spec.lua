local testing = require "luahook.testing"

describe("format-lint", function()
  local project
  before_each(
    function() project = testing.project { ["-it's $x.py"] = "x=1\n", ["~/other.py"] = "", ["a.ts"] = "" } end
  )
  local function written(path) return project:run(testing.tool("Write", { file_path = path }, { type = "create" })) end

  it("formats the file, and sends back what the linter finds", function()
    project:program(
      "ruff",
      [[for file; do :; done; [ "$1" = format ] && echo "x = 1" >"$file" || { echo F401; exit 1; }]]
    )
    local result = written "-it's $x.py"
    assert.equal("x = 1\n", project:read "-it's $x.py")
    assert.adds_context(result, "ruff reports:\nF401")
    assert.adds_context(result, "was formatted")
  end)

  it("is silent on a clean file", function()
    project:program("ruff", "echo All checks passed")
    assert.silent(written "-it's $x.py")
  end)

  it("is silent where the programs are not installed", function() assert.silent(written "a.ts") end)

  it("leaves files outside the project alone", function()
    project:program("ruff", "exit 1")
    assert.silent(written "~/other.py")
  end)
end)
