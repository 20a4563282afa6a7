local packs = require "spec.support.packs"
local support = require "spec.support"

local BOM = "\239\187\191"

local function utf16(text) return "\255\254" .. text:gsub(".", "%0\0") end

-- The command that a finder gives, and after an @ its folder, with the project's own path left out.
local function found(finder, path, files)
  local project = support.hooks({}, files)
  for name in ("npm pnpm yarn bun just uv poetry cargo rustfmt go gofmt ruff black pytest"):gmatch "%S+" do
    project:write(project.home .. "/bin/" .. name, "")
  end
  project:shell "chmod +x ~/bin/*"
  project.env.PATH = project.home .. "/bin:/usr/bin:/bin"
  local tool = support.evaluate(project, ("return hook.toolchain.%s(%q)"):format(finder, path))
  if not tool then return "nothing" end
  local command = tool.argv and table.concat(tool.argv, " ") or tool.name .. " is missing"
  local text = tool.cwd == project.root and command or command .. " @" .. tool.cwd
  return (text:gsub(project.root:gsub("%p", "%%%0") .. "/", ""))
end

local function check(finder, cases)
  for index, case in ipairs(cases) do
    local name = ("%s of %s is %s (%d)"):format(finder, case[2], case[1], index)
    it(name, function() assert.equal(case[1], found(finder, case[2], case[3])) end)
  end
end

local SCRIPTS = '{"scripts": {"test": "vitest", "lint": "next lint"}}'
local PRETTIER, ESLINT = "node_modules/.bin/prettier", "node_modules/.bin/eslint"

describe("hook.toolchain:", function()
  check("tests", {
    { "nothing", "a.c", { ["../Makefile"] = "test:\n" } },
    { "nothing", "a.js", { ["package.json"] = '{"scripts": {"test": "echo \\"Error: no test specified\\""}}' } },
    { "nothing", "a.c", { Makefile = ".PHONY: test\ntest := 1\n# test:\nunit-test:\n", justfile = "test name:\n" } },
    { "npm run test", "a.js", { ["package.json"] = BOM .. SCRIPTS .. "\r\n" } },
    { "npm run test", "a.js", { ["package.json"] = '{"scripts": {"test": "vitest",}}' } },
    { "pnpm run test @web", "web/src/a.js", { ["web/package.json"] = SCRIPTS, ["pnpm-lock.yaml"] = "" } },
    { "yarn run test", "a.js", { ["package.json"] = '{"packageManager": "yarn@4.1", "scripts": {"test": "x"}}' } },
    { "make test", "a.rs", { Makefile = BOM .. "lint test: all\r\n\tx\r\n", ["Cargo.toml"] = "" } },
    { "just test", "a.c", { justfile = "@test *args filter='a:b':\r\n  x\r\n" } },
    { "cargo test", "src/a.rs", { ["Cargo.toml"] = "", Makefile = "check:\n" } },
    { "go test ./...", "a/b.go", { ["go.mod"] = "" } },
    { "uv run pytest", "a.py", { ["pyproject.toml"] = "[tool.pytest.ini_options]\r\n", ["uv.lock"] = "" } },
    { ".venv/bin/pytest", "a.py", { ["requirements.txt"] = utf16 "pytest==8\r\n", [".venv/bin/pytest"] = "" } },
    { "mix test is missing", "a.ex", { ["mix.exs"] = "" } },
  })

  check("formatter", {
    { "nothing", "a.py", { ["pyproject.toml"] = '# black\n[tool.isort]\nprofile = "black"\n' } },
    {
      "nothing",
      "a.js",
      { ["package.json"] = '{"devDependencies": {"eslint-config-prettier": "1"}}', [PRETTIER] = "" },
    },
    { "nothing", "README.md", { Makefile = "format:\n" } },
    { PRETTIER .. " --write web/a.ts @web", "web/a.ts", { ["web/.prettierrc.json"] = "", [PRETTIER] = "" } },
    { "yarn run prettier --write a.ts", "a.ts", { [".prettierrc"] = "", [".pnp.cjs"] = "" } },
    { "prettier is missing", "a.ts", { [".prettierrc"] = "" } },
    { "black --quiet A.PY", "A.PY", { ["pyproject.toml"] = BOM .. "[tool.black]\r\n[tool.ruff]\r\n" } },
    {
      "rustfmt --edition 2021 @a",
      "a/b.rs",
      { ["Cargo.toml"] = 'edition = "2021"\r\n', ["a/Cargo.toml"] = "edition.workspace = true" },
    },
    { "gofmt -w a/b.go", "a/b.go", { ["go.mod"] = "" } },
    { "just fmt", "A.java", { justfile = "fmt:\n  x\n" } },
  })

  check("linter", {
    { ESLINT .. " a.ts", "a.ts", { ["package.json"] = '{"devDependencies": {"eslint": "9"}}', [ESLINT] = "" } },
    { "bun run lint", "a.ts", { ["package.json"] = SCRIPTS, ["bun.lock"] = "" } },
    { "nothing", "a.py", { ["package.json"] = SCRIPTS } },
    { "go vet ./a", "a/b.go", { ["go.mod"] = "" } },
    {
      "poetry run ruff check --quiet --force-exclude --output-format=concise a.py",
      "a.py",
      { ["pyproject.toml"] = "[tool.ruff.lint]\n", ["poetry.lock"] = "" },
    },
  })

  it("takes the project's secrets out of what a tool printed", function()
    local project = support.hooks(nil, { [".env"] = "API_KEY=" .. require("spec.secrets.support").KEY })
    local body = 'return hook.toolchain.run { name = "cat", argv = { "cat", ".env" }, cwd = hook.project }'
    assert.same({ "passed", "API_KEY=[redacted API_KEY]" }, { support.evaluate(project, body) })
  end)

  it("a pack finds and runs the tests under its grants", function()
    local project = packs.granted { read = { "**" }, run = { "make" }, env = { "CI", "NO_COLOR" } }
    project:write("Makefile", "test:\n\t@echo fine\n")
    assert.same({ "passed", "fine\n" }, (packs.evaluate(project, "return hook.toolchain.run(hook.toolchain.tests())")))
  end)
end)
