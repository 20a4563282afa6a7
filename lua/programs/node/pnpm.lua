-- yarn takes nearly the same words.
local function scripts() return require "luahook.describe.tasks.package" end

local function monorepo() return require "luahook.describe.tasks.monorepo" end

local function run_named(command, call) scripts().run_script_or_program(command, call, call.arguments) end

local function run_or_install(command, call)
  if command.program ~= "pnpm" and not call.arguments[1] and not command:flag("-v", "-h") then
    return call:add "run:install"
  end
  run_named(command, call)
end

---@param selectors string[]
---@param position integer Of the operand at which yarn's command for each package starts.
local function run_in_packages(command, call, selectors, position)
  if call.arguments[position] == "exec" then
    monorepo().run(command, call, selectors, { table.unpack(call.arguments, position + 1) })
    return call:add "run"
  end
  if call.arguments[position] == "run" then position = position + 1 end
  local name, arguments = call.arguments[position] or "", { table.unpack(call.arguments, position + 1) }
  monorepo().follow_or_start(command, call, selectors, name, arguments)
  require("luahook.describe.tasks").add_unread(call, name, arguments)
end

local function run_in_workspace(command, call) run_in_packages(command, call, { call.arguments[1] }, 2) end

local function run_in_workspaces(command, call) run_in_packages(command, call, command:values "--include", 1) end

local publish = {
  options = [[-h -v --version --access= --tag= --otp= --no-git-checks --provenance --dry-run --new-version=
    --non-interactive]],
  operands = "read:copy recursive",
  inspect = function(command, call) scripts().publish(command, call) end,
}

return {
  loads_project = true,
  names = "pnpm yarn yarnpkg",
  syntax = "options-first",
  options = [[-s --silent -r --recursive -w --workspace-root --include-workspace-root --parallel --stream
    --sequential --if-present --no-bail --aggregate-output --workspace-concurrency= --color --no-color --json
    --frozen-lockfile --immutable]],
  inert = "--help",
  folder = "-C= --dir= --cwd=",
  scope = "-F= --filter= --loglevel=",
  variables = "NODE_ENV",
  when = { ["--registry="] = "send network:{}" },
  inspect = run_or_install,
  subcommands = {
    ["run run-script"] = { syntax = "options-first", inspect = run_named },
    workspace = { syntax = "options-first", inspect = run_in_workspace },
    workspaces = {
      effects = "run",
      operands = "text",
      subcommands = {
        ["run foreach"] = {
          options = [[-A -R -W -i -p -t -v -j= --all --worktree --interlaced --topological --topological-dev --verbose
            --jobs= --no-private --since? --from= --include= --exclude=]],
          inert = "-n --dry-run",
          inspect = run_in_workspaces,
        },
      },
    },
    exec = { wraps = "command", inspect = function(command, call) scripts().execute(command, call) end },
    dlx = { wraps = "command", options = "-p= --package= -q", effects = "run:install" },
    node = {
      syntax = "any-words",
      inspect = function(command, call)
        for position, word in ipairs(command.words) do
          if word == "node" then return call:run_words { table.unpack(command.words, position) } end
        end
      end,
    },
    ["install i add remove rm uninstall un update up upgrade dedupe prune rebuild link import fetch"] = {
      options = [[-D --save-dev --dev -P --save-prod --prod --production -E --save-exact --exact -O --save-optional
        --save-peer --no-frozen-lockfile --lockfile-only --ignore-scripts --offline --prefer-offline --force -L
        --latest --workspace -W]],
      effects = "run:install",
      operands = "write ./package.json",
      when = { ["-g --global"] = { rest = "text" } },
    },
    ["create global"] = { syntax = "any-words", effects = "run:install" },
    init = { options = "-y --yes", effects = "write ./package.json" },
    ["list ls ll why root bin"] = { options = "--depth= --long -g", effects = "read:names ./", operands = "text" },
    ["view info outdated whoami"] = { effects = "read registry:npm", operands = "text" },
    audit = { options = "--audit-level= --prod", effects = "send registry:npm" },
    publish = publish,
    npm = { subcommands = { publish = publish } },
    unpublish = { options = "-f --force", operands = "destroy registry:npm/{}", default = "*" },
    -- These are the tool's own, so a script of the same name is not what runs.
    ["config set store cache env setup deploy patch pack version check plugin self-update unlink"] = {
      syntax = "any-words",
      effects = "run",
    },
  },
}
