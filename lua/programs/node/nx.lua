local function monorepo() return require "luahook.describe.tasks.monorepo" end

---@param lists string[] Each with commas between its items.
local function items_of(lists)
  local items = {}
  for item in table.concat(lists, ","):gmatch "[^,]+" do
    items[#items + 1] = item
  end
  return items
end

---A target is often a script in the project's package.json.
local function run_target(command, call, project, target, argument)
  monorepo().follow(command, call, { project or "." }, { target or "" }, {})
  require("luahook.describe.tasks").add_unread(call, target or "", { argument })
end

local function run_listed_targets(command, call)
  local tasks = require "luahook.describe.tasks"
  local targets = items_of(command:values("-t", "--target", "--targets"))
  require("luahook.lists").extend(targets, call.arguments)
  local selectors = items_of(command:values("-p", "--projects"))
  for _, excluded in ipairs(items_of(command:values "--exclude")) do
    selectors[#selectors + 1] = "!" .. excluded
  end
  monorepo().follow(command, call, selectors, targets, {})
  tasks.add_run(call, tasks.kind_of_all(targets))
end

return {
  loads_project = true,
  options = "--version --verbose --skip-nx-cache --skipNxCache --parallel? --output-style= --exclude= --nx-bail",
  inert = "--help",
  inspect = function(command, call)
    local target, project, argument = table.unpack(call.arguments, 1, 3)
    run_target(command, call, project, target, argument)
  end,
  subcommands = {
    run = {
      inspect = function(command, call)
        local project, target = (call.arguments[1] or ""):match "^([^:]*):(.*)"
        run_target(command, call, project, target, call.arguments[2])
      end,
    },
    -- These are the tool's own, so a script of the same name is not what runs.
    ["add daemon generate g graph init list migrate repair report reset show sync"] = {
      syntax = "any-words",
      effects = "run",
    },
    ["run-many affected"] = {
      options = "-t= --target= --targets= -p= --projects= --all --base= --head=",
      inspect = run_listed_targets,
    },
  },
}
