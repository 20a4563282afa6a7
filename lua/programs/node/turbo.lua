---A task such as `api#build` names its package. Inside a package, turbo keeps to that one.
local function run_tasks(command, call)
  local scripts, names = require "luahook.describe.tasks.package", {}
  for _, task in ipairs(command:flag("--dry", "--dry-run") and {} or call.arguments) do
    local package, name = task:match "^(.+)#(.*)"
    if package then
      scripts.follow_in_workspaces(command, call, { package }, name, {})
    else
      names[#names + 1] = task
    end
  end
  local selectors = command:values("-F", "--filter")
  scripts.follow_all_in_workspaces(command, call, selectors[1] and selectors or { "." }, names)
  require("luahook.describe.tasks").add_named(command, call)
end

return {
  loads_project = true,
  options = [[-h --version --force --continue? --concurrency= --parallel --only --affected --no-cache --no-daemon
    --output-logs= --log-order= --log-prefix= --ui= --dry? --dry-run? --summarize --color --no-color]],
  inert = "--help",
  folder = "--cwd=",
  scope = "-F= --filter=",
  variables = "NODE_ENV",
  inspect = run_tasks,
  subcommands = { ["run watch"] = { inspect = run_tasks } },
}
