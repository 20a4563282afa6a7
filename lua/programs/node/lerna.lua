local function monorepo() return require "luahook.describe.tasks.monorepo" end

---@param command luahook.Command
local function selectors_of(command)
  local selectors = command:values "--scope"
  for _, ignored in ipairs(command:values "--ignore") do
    selectors[#selectors + 1] = "!" .. ignored
  end
  return selectors
end

local function run_script(command, call)
  local name, arguments = call.arguments[1] or "", { table.unpack(call.arguments, 2) }
  monorepo().follow(command, call, selectors_of(command), { name }, arguments)
  require("luahook.describe.tasks").add_unread(call, name, arguments)
end

local function run_command(command, call)
  local text = table.concat(call.arguments, " ")
  monorepo().run(command, call, selectors_of(command), { "sh", "-c", text })
  call:add "run"
end

return {
  loads_project = true,
  options = "-h --version --concurrency= --loglevel= --no-bail --no-prefix --parallel --since? --stream",
  inert = "--help",
  scope = "--scope= --ignore=",
  subcommands = {
    run = { inspect = run_script },
    exec = { inspect = run_command },
    publish = { syntax = "any-words", effects = "run, send:publish registry:npm" },
  },
}
