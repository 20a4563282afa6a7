local function run_target(_, call)
  local tasks = require "luahook.describe.tasks"
  local target = call.arguments[1] or ""
  tasks.add_unread(call, target, { call.arguments[3] })
end

local function run_listed_targets(command, call)
  local tasks = require "luahook.describe.tasks"
  local targets = { table.unpack(call.arguments) }
  for target in table.concat(command:values("-t", "--target", "--targets"), ","):gmatch "[^,]+" do
    targets[#targets + 1] = target
  end
  tasks.add_run(call, tasks.kind_of_all(targets))
end

return {
  loads_project = true,
  options = "--version --verbose --skip-nx-cache --skipNxCache --parallel? --output-style= --exclude= --nx-bail",
  inert = "--help",
  inspect = run_target,
  subcommands = {
    run = {
      inspect = function(_, call)
        local target = (call.arguments[1] or ""):match "^[^:]*:(.*)"
        require("luahook.describe.tasks").add_unread(call, target or "", { call.arguments[2] })
      end,
    },
    ["run-many affected"] = {
      options = "-t= --target= --targets= -p= --projects= --all --base= --head=",
      inspect = run_listed_targets,
    },
  },
}
