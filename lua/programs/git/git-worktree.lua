local git = require "luahook.describe.git"

local function remove(command, call)
  local effect = command:flag("-f", "--force") and "delete:discard recursive" or "delete:committed recursive"
  for _, word in ipairs(call.arguments) do
    call:add(effect, require "luahook.describe.worktrees"(command, call, word))
  end
end

return {
  syntax = "abbreviates negates",
  subcommands = {
    list = { options = "-v -z --porcelain --verbose --expire=", effects = "read git:worktrees" },
    add = {
      options = "-f -d -q --force --detach --checkout --lock --reason= --orphan --track --guess-remote --quiet",
      effects = "change git:worktrees",
      operands = { first = "write:create recursive", rest = "text" },
      when = { ["-b="] = "change git:branch/{}", ["-B="] = git.resetting_branch(2, "-B") },
    },
    remove = { options = "-f --force", effects = "change git:worktrees", inspect = remove },
    move = {
      options = "-f --force",
      effects = "change git:worktrees",
      operands = { sources = "delete:move recursive", last = "write:create recursive into" },
    },
    ["prune lock unlock repair"] = {
      options = "-v --verbose --expire= --reason=",
      inert = "-n --dry-run",
      effects = "change git:worktrees",
      operands = "text",
    },
  },
}
