return {
  loads_project = true,
  subcommands = {
    ["enable disable"] = { effects = "change corepack:shims", operands = "text" },
    ["install prepare use up"] = {
      options = "-g --global --activate --all",
      effects = "run:install",
      operands = "text",
    },
    ["npm* npx* pnpm* yarn*"] = {
      syntax = "any-words",
      effects = "run:install",
      inspect = function(command, call) call:run_words { table.unpack(command.words, 2) } end,
    },
  },
}
