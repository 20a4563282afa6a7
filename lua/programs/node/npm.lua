local function scripts() return require "luahook.describe.tasks.package" end

local function run_named(command, call)
  scripts().run_script(command, call, call.arguments[1], { table.unpack(call.arguments, 2) })
end

---@param name string
local function runs(name)
  return { inspect = function(command, call) scripts().run_script(command, call, name, call.arguments) end }
end

local INSTALL_OPTIONS <const> = [[-S --save --no-save -P --save-prod -D --save-dev -O --save-optional --save-peer -E
  --save-exact --omit= --include= --production --legacy-peer-deps --strict-peer-deps --no-package-lock
  --package-lock-only --no-audit --no-fund --prefer-offline --offline -f --force --dry-run]]

return {
  options = [[-h -v --version -s --silent -q --quiet --verbose --json --parseable --color? --no-color --no-progress
    --workspaces --ws --include-workspace-root --if-present --ignore-scripts --foreground-scripts -g --global -y --yes
    --tag= --otp=]],
  inert = "--help",
  folder = "-C= --prefix=",
  scope = "-w= --workspace= --loglevel=",
  variables = "NODE_ENV",
  when = {
    ["--registry="] = "send network:{}",
    ["--script-shell= --userconfig= --globalconfig="] = "run",
  },
  subcommands = {
    ["run run-script rum urn"] = { inspect = run_named },
    ["test t tst"] = runs "test",
    start = runs "start",
    stop = runs "stop",
    restart = runs "restart",
    ["exec x"] = {
      wraps = "command",
      options = "--no --no-install --offline",
      shell_text = "-c= --call=",
      when = { ["--package="] = "run:install registry:npm/{}" },
      inspect = function(command, call)
        scripts().fetch_or_execute(command, call)
        -- Unlike npx, it reads options and `--` after the program's name too.
        if command.words[#command.words - #call.arguments] == "--" then return end
        require("luahook.describe.words").check_passed_options(call, call.arguments, "")
        if call.arguments[2] == "--" then call:run_words { call.arguments[1], table.unpack(call.arguments, 3) } end
      end,
    },
    ["install i in add uninstall un remove rm r update up upgrade dedupe prune rebuild link"] = {
      options = INSTALL_OPTIONS,
      effects = "run:install, write ./package-lock.json",
      operands = "write ./package.json",
      when = { ["-g --global"] = { instead = "run:install", rest = "text" } },
    },
    ["ci clean-install"] = { options = INSTALL_OPTIONS, effects = "run:install, delete recursive ./node_modules" },
    ["init create"] = { effects = "write ./package.json", operands = "run:install registry:npm/{}" },
    ["ls list ll la explain why root prefix fund"] = {
      options = "-a --all --depth= -l --long --omit=",
      effects = "read:names ./",
      operands = "text",
    },
    ["view info show v"] = {
      operands = { first = "read registry:npm/{}", rest = "text" },
      effects = "read registry:npm",
    },
    ["outdated search whoami ping"] = { effects = "read registry:npm", operands = "text" },
    audit = {
      options = "--audit-level= --omit= --production",
      effects = "send registry:npm",
      subcommands = {
        fix = { options = "--force", effects = "run:install, write ./package.json, write ./package-lock.json" },
      },
    },
    pack = {
      options = "--dry-run",
      effects = "run",
      operands = "text",
      when = { ["--pack-destination="] = "write partial" },
    },
    version = {
      options = "--no-git-tag-version --allow-same-version --preid= -m= --message=",
      operands = "run ./package.json, write ./package.json",
    },
    publish = {
      options = "--access= --provenance --dry-run",
      operands = "read:copy recursive",
      inspect = function(command, call) scripts().publish(command, call) end,
    },
    unpublish = { options = "-f --force", inert = "--dry-run", operands = "destroy registry:npm/{}", default = "*" },
    deprecate = { operands = { first = "change registry:npm/{}", rest = "text" } },
    ["dist-tag owner access org team"] = {
      subcommands = {
        ["ls list"] = { effects = "read registry:npm", operands = "text" },
        ["add set grant revoke rm"] = { effects = "change registry:npm", operands = "text" },
      },
    },
    ["config c"] = {
      subcommands = {
        ["get list ls"] = { options = "-l", effects = "read:use ~/.npmrc", operands = "text" },
        ["set delete rm"] = { effects = "write ~/.npmrc", operands = "text" },
      },
    },
    pkg = {
      subcommands = {
        get = { effects = "read ./package.json", operands = "text" },
        ["set delete fix"] = { effects = "write ./package.json", operands = "text" },
      },
    },
    cache = { subcommands = { ["clean verify"] = { options = "-f --force", effects = "change npm:cache" } } },
  },
}
