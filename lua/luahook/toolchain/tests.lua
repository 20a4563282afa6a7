-- Finds a project's test command. A task that the project has written comes before its language's usual command.

local project = require "luahook.toolchain.project"

-- A file that marks the top of a project, and that project's usual command. The first row that fits is taken.
local USUAL <const> = {
  { "Cargo.toml", "cargo test" },
  { "go.mod", "go test ./..." },
  { "deno.json", "deno test" },
  { "deno.jsonc", "deno test" },
  { "gradlew", "./gradlew test" },
  { "settings.gradle", "gradle test" },
  { "settings.gradle.kts", "gradle test" },
  { "mvnw", "./mvnw --batch-mode test" },
  { "pom.xml", "mvn --batch-mode test" },
  { "mix.exs", "mix test" },
  { "Package.swift", "swift test" },
  { "build.zig", "zig build test" },
  { ".rspec", "rspec", "ruby" },
  { "bin/rails", "./bin/rails test" },
  { "phpunit.xml", "phpunit", "php" },
  { "phpunit.xml.dist", "phpunit", "php" },
  { ".busted", "busted" },
  { "pytest.ini", "pytest", "python" },
}

---@param folder string
---@return luahook.Tool?
local function usual_tests(folder)
  for _, row in ipairs(USUAL) do
    if project.has(folder, row[1]) then return project.tool(row[2], folder, row[3]) end
  end
end

---@param folder string
---@return boolean
local function is_python_project(folder)
  for _, name in ipairs(project.MANIFESTS.python) do
    if project.has(folder, name) then return true end
  end
  return false
end

---@param folder string
---@return luahook.Tool?
local function python_tests(folder)
  if project.mentions(folder, project.MANIFESTS.python, "pytest") then
    return project.tool("pytest", folder, "python")
  end
  if project.has(folder, "manage.py") then return project.tool("python3 manage.py test", folder, "python") end
  local tests = project.has(folder, "tests") and "tests" or project.has(folder, "test") and "test"
  if not (tests and is_python_project(folder)) then return nil end
  -- pytest runs tests of either style.
  local pytest = project.tool("pytest", folder, "python")
  if pytest.argv and (project.has(folder, ".venv/bin/pytest") or pytest.argv[1] == "pytest") then return pytest end
  return project.tool("python3 -m unittest discover -s " .. tests, folder, "python")
end

---@param path string
---@return luahook.Tool?
return function(path)
  for _, folder in ipairs(project.folders(path)) do
    local tool = project.recipe(folder, { "test", "tests" })
      or project.script(folder, { "test" })
      or usual_tests(folder)
      or python_tests(folder)
      or project.recipe(folder, { "check" })
    if tool then return tool end
  end
end
