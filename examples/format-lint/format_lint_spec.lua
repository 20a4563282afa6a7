local testing = require "luahook.testing"

describe("format-lint", function()
  local project
  before_each(function()
    project = testing.project { ["-it's $x.py"] = "x=1\n", ["a.py"] = "x=1\n", ["pyproject.toml"] = "[tool.ruff]" }
    project:program(
      "ruff",
      [[echo "$1" >>~/runs; for file; do :; done; [ "$1" = format ] && echo "x = 1" >"$file" || { echo F401; exit 1; }]]
    )
  end)
  local function written(path) return project:run(testing.tool("Write", { file_path = path }, { type = "create" })) end

  it("formats the file, and sends back what the linter finds", function()
    local result = written "-it's $x.py"
    assert.equal("x = 1\n", project:read "-it's $x.py")
    assert.adds_context(result, "ruff check reports:\nF401")
    assert.adds_context(result, "was formatted")
  end)

  it("says once what it found, and is then silent on a clean file", function()
    project:program("ruff", "echo All checks passed")
    assert.tells_user(written "a.py", "Formatter: `ruff format`. Linter: `ruff check`.")
    assert.silent(written "a.py")
  end)

  it("passes on the warnings of a linter that succeeds", function()
    project:program("ruff", '[ "$1" = format ] || echo "a.py:1:1: warning: unused"')
    assert.adds_context(written "a.py", "warning: unused")
  end)

  it("says once that it found nothing", function()
    project:write("a.ts", "")
    assert.tells_user(written "a.ts", "Formatter: none found")
    assert.silent(written "a.ts")
  end)

  it("checks a file that a command has written, once, even if the command then failed", function()
    local command = "sed -i s/a/b/ a.py && echo y >>a.py && false"
    assert.adds_context(project:run(testing.bash(command, "")), "F401")
    assert.equal("format\ncheck\n", project:read "~/runs")
    local failure = { tool_name = "Bash", tool_input = { command = command }, error = "Exit code 1" }
    assert.adds_context(project:run(testing.event("PostToolUseFailure", failure)), "F401")
  end)

  it("leaves alone what is outside the project, ignored, a dependency, or not edited", function()
    project:write(".gitignore", "generated.py")
    project:repository()
    for _, path in ipairs { "~/other.py", "generated.py", ".venv/lib/a.py" } do
      project:write(path, "")
      assert.silent(written(path))
    end
    assert.silent(project:run(testing.bash("chmod +x a.py; git restore a.py; cat a.py", "")))
    assert.is_nil(project:read "~/runs")
  end)

  it("keeps the file when a formatter that prints its result fails", function()
    project:write("Cargo.toml", "")
    project:write("a.rs", "fn  a")
    project:program("cargo", "true")
    project:program("rustfmt", "echo half; exit 1")
    assert.adds_context(written "a.rs", "rustfmt reports")
    assert.equal("fn  a", project:read "a.rs")
    project:program("rustfmt", "tr -s ' '")
    written "a.rs"
    assert.equal("fn a", project:read "a.rs")
  end)
end)
