local ALL <const> = "infrastructure:*"

local PLANNING <const> =
  [[-compact-warnings -destroy -detailed-exitcode -input? -json -lock? -lock-timeout= -parallelism=
  -refresh? -refresh-only -replace= -target= -exclude= -var=]]

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_apply(command, call)
  if command:flag("-refresh-only", "--refresh-only") then return end
  if command:flag("-destroy", "--destroy") then return call:add("destroy " .. ALL) end
  if command:flag("-replace", "--replace") then return call:add("destroy:replace " .. ALL) end
  local skips_question =
    command:flag("-auto-approve", "--auto-approve", "--non-interactive", "--terragrunt-non-interactive")
  local is_answered, has_saved_plan = command.feeder or command.input, call.arguments[1]
  if skips_question or is_answered or has_saved_plan then call:add("destroy:unreviewed " .. ALL) end
end

---@param effects string
---@return table
local function does(effects) return { syntax = "any-words", effects = effects } end

local looks = does("read " .. ALL)

local SUBCOMMANDS <const> = {
  plan = { options = PLANNING, effects = "run " .. ALL, when = { ["-out="] = "write:replace" } },
  ["apply apply-all"] = {
    options = PLANNING .. " -auto-approve --*",
    effects = "run " .. ALL .. ", change " .. ALL,
    operands = "read:use",
    inspect = inspect_apply,
  },
  ["destroy destroy-all"] = does("destroy " .. ALL),
  ["init get"] = does "run:install, write partial ./.terraform, write ./.terraform.lock.hcl",
  validate = does "run:lint",
  test = does("run " .. ALL),
  fmt = {
    options = "-diff -list? -recursive",
    inert = "-check",
    operands = "read:use partial, write partial",
    default = ".",
  },
  ["show graph providers version"] = looks,
  output = { options = "-json -raw", effects = "read " .. ALL, operands = "text" },
  ["import refresh taint untaint force-unlock login logout"] = does("change " .. ALL),
  state = {
    subcommands = {
      ["list show"] = looks,
      pull = does "read secret:terraform/state",
      ["mv replace-provider"] = does "change infrastructure:state",
      rm = {
        options = "-lock? -lock-timeout=",
        inert = "-dry-run --dry-run",
        operands = "destroy infrastructure:state/{}",
      },
      push = does "destroy:replace infrastructure:state",
    },
  },
  workspace = {
    subcommands = {
      ["list show"] = looks,
      ["new select"] = does "change infrastructure:workspace",
      delete = { options = "-force -lock?", operands = "destroy infrastructure:workspace/{}" },
    },
  },
}

-- Terragrunt puts these before a subcommand, to run it in many folders.
local subcommands = { ["run run-all"] = { options = "-a --all", subcommands = SUBCOMMANDS } }
for names, subcommand in pairs(SUBCOMMANDS) do
  subcommands[names] = subcommand
end

return {
  names = "terraform tofu terragrunt",
  syntax = "single-dash",
  options = "-no-color -version --all --non-interactive --terragrunt-non-interactive",
  inert = "-h -help --help",
  folder = "-chdir= --working-dir=",
  variables = "TF_VAR_* TF_WORKSPACE TF_LOG TF_IN_AUTOMATION",
  when = { ["-var-file="] = "read:use" },
  subcommands = subcommands,
}
