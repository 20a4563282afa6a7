local git = require "luahook.describe.git"

---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect_forced(_, call) call:add("write:discard partial {repository}", nil, { submodules = true }) end

return {
  syntax = git.SYNTAX,
  options = "-q --quiet --cached --recursive",
  effects = "read git:status",
  subcommands = {
    ["status summary"] = { effects = "read git:status", operands = "text" },
    ["add init sync set-url set-branch absorbgitdirs"] = {
      options = "-f -b= --force --branch= --name= --depth=",
      effects = "read network:git, change git:submodules",
      inspect = git.note_transport,
    },
    ["update deinit"] = {
      options = "-N -j= --init --remote --fetch --checkout --rebase --merge --depth= --jobs= --all --progress",
      effects = "read network:git, change git:submodules",
      when = { ["-f --force"] = { inspect = inspect_forced } },
      inspect = git.note_transport,
    },
    foreach = { wraps = "text", syntax = "elsewhere" },
  },
}
