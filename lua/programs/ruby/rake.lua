local function run_tasks(_, call)
  local tasks = require "luahook.describe.tasks"
  for _, operand in ipairs(call.arguments) do
    if operand:find "^db:" and call:describes "rails" then call:run_words { "rails", operand } end
    if operand == "release" then call:add "send:publish registry:rubygems" end
  end
  tasks.add_run(call, tasks.kind_of_all(call.arguments))
end

return {
  loads_project = true,
  options = "-t --trace? -q --quiet -s --silent -v --verbose -T? --tasks? -j= --jobs=",
  folder = "-C= --directory=",
  variables = "RAILS_ENV RACK_ENV",
  when = { ["-f= --rakefile="] = "run", ["-r= --require="] = "run module:{}" },
  inspect = run_tasks,
}
