local function run_environments(command, call)
  local tasks = require "luahook.describe.tasks"
  local names = {}
  for name in table.concat(command:values("-e", "-s", "--session", "--sessions"), ","):gmatch "[^,]+" do
    names[#names + 1] = name:find "^py[%d.]*$" and "test" or name
  end
  -- Operands are passed on to the commands of the environment.
  local how = tasks.kind_of_all(names[1] and names or { "test" })
  tasks.add_run(call, not call.arguments[1] and how or nil)
end

return {
  loads_project = true,
  names = "tox nox",
  options = "-e= -s= --session= --sessions= -q -v -r -R -l --list",
  when = { ["-c= --conf= -f= --noxfile="] = "run" },
  inspect = run_environments,
  subcommands = { ["run r run-parallel p"] = { inspect = run_environments } },
}
