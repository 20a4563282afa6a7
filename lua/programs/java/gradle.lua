local function run_task(call, path)
  local tasks = require "luahook.describe.tasks"
  local project, name = path:match "^:?(.*:)(.*)"
  name = name or path
  if name == "clean" then
    call:add "run:build"
    return call:add("delete recursive", "./" .. (project or ""):gsub(":", "/") .. "build")
  end
  if name:find "^publish" and not name:find "Local$" then return call:add "run, send:publish registry:maven" end
  local migration = name:match "^flyway(%a+)$"
  if migration and call:describes "flyway" then call:run_words { "flyway", migration:lower() } end
  -- Tasks are named like testDebugUnitTest or integrationTest.
  local spaced = name:gsub("%u", "-%0"):gsub("^integration%-", ""):gsub("^spotless%-Check", "check")
  tasks.add_run(call, tasks.kind(spaced))
end

return {
  loads_project = true,
  names = "gradle gradlew",
  options = [[-q --quiet -i --info -w --warn -s --stacktrace -S --full-stacktrace --console= --warning-mode=
    --daemon --no-daemon --offline --parallel --max-workers= --continue --rerun --rerun-tasks --build-cache
    --no-build-cache --configuration-cache --no-configuration-cache -x= --exclude-task= --tests= --fail-fast]],
  folder = "-p= --project-dir=",
  when = {
    ["-I= --init-script= -b= --build-file= -c= --settings-file= --include-build="] = "run",
    ["-P= --project-prop= -D= --system-prop="] = "run gradle:property/{}",
  },
  inspect = function(_, call)
    for _, path in ipairs(call.arguments) do
      run_task(call, path)
    end
    if not call.arguments[1] then call:add "run" end
  end,
}
