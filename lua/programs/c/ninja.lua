local function run_targets(command, call)
  local tasks = require "luahook.describe.tasks"
  local tool = command:value "-t"
  if tool and tool ~= "clean" then return call:add("run ninja:tool/{}", tool) end
  for _, target in ipairs(tool and { tool } or call.arguments[1] and call.arguments or { "all" }) do
    if target == "clean" then call:add "delete partial ./" end
    tasks.add_run(call, target == "clean" and "build" or tasks.kind(target))
  end
end

return {
  options = "-v --verbose --quiet -j= -k= -l= -n -d= -w= -t.",
  folder = "-C=",
  when = { ["-f="] = "run" },
  inspect = run_targets,
}
