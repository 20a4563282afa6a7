local PHASES <const> = {
  validate = "run:build",
  compile = "run:build",
  ["test-compile"] = "run:build",
  package = "run:build",
  test = "run:test",
  verify = "run:test",
  ["integration-test"] = "run:test",
  ["checkstyle:check"] = "run:lint",
  ["spotless:check"] = "run:lint",
  ["spotless:apply"] = "run:format, write partial ./",
  ["dependency:tree"] = "run:build",
  clean = "run:build, delete recursive ./target",
  install = "run:install",
  deploy = "run:build, send:publish registry:maven",
  ["release:perform"] = "run, send:publish registry:maven",
}

---Any other property may name code to run, as `argLine` does.
local HARMLESS_PROPERTIES <const> = [[test it.test groups skipTests skipITs maven.test.skip failIfNoTests
  surefire.failIfNoSpecifiedTests checkstyle.skip maven.javadoc.skip]]

local function run_goals(command, call)
  local words = require "luahook.describe.words"
  for _, property in ipairs(command:values("-D", "--define")) do
    local name = property:match "^[^=]*"
    if not words.among(name, HARMLESS_PROPERTIES) then call:add("run maven:property/{}", name) end
  end
  for _, goal in ipairs(call.arguments) do
    call:add(PHASES[goal] or "run")
    local plugin, task = goal:match "^(flyway):(%a+)$"
    if plugin and call:describes(plugin) then call:run_words { plugin, task } end
  end
  if not call.arguments[1] then call:add "run" end
end

return {
  loads_project = true,
  names = "mvn mvnw",
  syntax = "single-dash attaches",
  options = [[-D= --define= -q --quiet -B --batch-mode -e --errors -X --debug -o --offline -U --update-snapshots -V
    --show-version -N --non-recursive -am --also-make -amd -fae --fail-at-end -ff --fail-fast -fn -ntp
    --no-transfer-progress -T= --threads= -pl= --projects= -rf= -P= --activate-profiles=]],
  inert = "-v -version --version -h --help",
  when = { ["-f= --file= -s= --settings= -gs= -t= --toolchains="] = "run", ["-l= --log-file="] = "write:replace" },
  inspect = run_goals,
}
