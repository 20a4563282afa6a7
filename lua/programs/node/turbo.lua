local function run_tasks(command, call)
  if not command:flag("--dry", "--dry-run") then require "luahook.describe.tasks.turbo"(command, call) end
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
