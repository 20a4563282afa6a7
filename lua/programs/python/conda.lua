local installs = { syntax = "any-words", effects = "run:install" }
local lists = { options = "--envs -e --export", effects = "read conda:environments", operands = "text" }

local function destroy_environment(command, call)
  call:add("destroy conda:environment/{}", command:value("-n", "--name", "-p", "--prefix"))
end

return {
  names = "conda mamba micromamba",
  options = "-h -V --version -q --quiet -v --verbose --json -y --yes -n= --name= -p= --prefix=",
  inert = "--help",
  subcommands = {
    -- The environment has its own programs, and scripts that run when it is entered.
    run = {
      wraps = "command",
      options = "--no-capture-output --live-stream",
      folder = "--cwd=",
      effects = "run conda:environment",
    },
    ["activate deactivate"] = { effects = "run conda:environment", operands = "text" },
    ["create install update upgrade"] = installs,
    ["remove uninstall"] = {
      inert = "-d --dry-run",
      effects = "change conda:packages",
      operands = "text",
      when = { ["--all"] = { inspect = destroy_environment } },
    },
    ["list info"] = lists,
    clean = { options = "-a --all", effects = "change conda:cache" },
    env = {
      subcommands = {
        ["list export"] = lists,
        ["create update"] = installs,
        remove = { inert = "-d --dry-run", inspect = destroy_environment },
      },
    },
  },
}
