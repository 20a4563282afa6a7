local function check_plugins(command, call)
  for _, plugin in ipairs(command:values "-p") do
    if not plugin:find "^no:" then call:add("run module:{}", plugin) end
  end
end

local function check_reports(command, call)
  for _, report in ipairs(command:values "--cov-report") do
    local kind, path = report:match "^([^:]*):(.*)"
    if path and not kind:find "^term" then call:add("write partial", path) end
  end
end

return {
  loads_project = true,
  names = "pytest py.test",
  options = [[-k= -m= -x --exitfirst --maxfail= -v --verbose -q --quiet -s --capture= -r= -l --showlocals --tb=
    --full-trace --color= --no-header --no-summary --disable-warnings --strict-markers --strict-config --lf
    --last-failed --ff --failed-first --nf --sw --stepwise --co --collect-only --fixtures --markers --setup-show
    --durations= --durations-min= --ignore= --ignore-glob= --deselect= --doctest-modules --import-mode= --runxfail
    --cache-clear --log-level= --log-cli-level= --show-capture= -n= --numprocesses= --dist= --timeout= --cov?
    --no-cov --cov-branch --cov-append --cov-fail-under= --asyncio-mode= --reruns= --reuse-db]],
  variables = "PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED",
  effects = "run:test",
  operands = "read",
  when = {
    ["-p="] = { inspect = check_plugins },
    ["--cov-report="] = { inspect = check_reports },
    ["-c= --config-file= --cov-config="] = "run",
    ["-o= --override-ini= -W="] = "run pytest:setting/{}",
    ["--rootdir="] = "read",
    ["--junitxml= --junit-xml= --log-file="] = "write:replace",
    ["--basetemp="] = "delete recursive",
  },
  inspect = function(command, call)
    local words = require "luahook.describe.words"
    words.check_option_files(command, call)
    words.check_passed_options(call, call.arguments, "") -- It looks for -p after `--` too.
  end,
}
