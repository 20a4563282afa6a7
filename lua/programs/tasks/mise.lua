local function run_task(command, call) require "luahook.describe.tasks.mise"(command, call) end

local runs_task = {
  syntax = "options-first",
  options = "-h -V --version -f --force -c --continue-on-error -o= --output= -r --raw -S --silent --no-timings",
  inspect = run_task,
}

local function check_tools(command, call)
  for position = 3, #command.words do
    local word = command.words[position]
    if word == "--" or word == "-c" or word == "--command" then return end
    if not word:find "^%-" then call:add("run:install mise:tool/{}", word) end
  end
end

local installs = { syntax = "any-words", effects = "run:install" }

-- Reading the project's settings may run commands that they hold.
local lists =
  { options = "-J --json --current --hidden --no-header -x --extended", effects = "run:build", operands = "text" }

return {
  loads_project = true,
  syntax = "options-first",
  options = "-q --quiet -v --verbose -j= --jobs= -y --yes",
  inert = "--help",
  folder = "-C= --cd=",
  inspect = run_task,
  subcommands = {
    ["run r"] = runs_task,
    ["exec x"] = {
      wraps = "after-dashes",
      shell_text = "-c= --command=",
      effects = "run:build",
      inspect = check_tools,
    },
    ["tasks t"] = {
      options = lists.options,
      effects = "run:build",
      subcommands = { ["run r"] = runs_task, ["ls info deps"] = lists },
    },
    ["ls list current which where doctor"] = lists,
    ["ls-remote latest outdated registry"] = { effects = "read registry:mise", operands = "text" },
    ["install i upgrade up plugins self-update uninstall prune"] = installs,
    ["use u"] = { syntax = "any-words", effects = "run:install, write ./mise.toml" },
    trust = { options = "-a --all --untrust", effects = "change mise:trust", operands = "text" },
    version = {},
    -- These are mise's own, so a task of the same name is not what runs.
    ["env e set unset settings config activate fmt format test-tool generate watch w implode cache sync"] = {
      syntax = "any-words",
      effects = "run",
    },
  },
}
