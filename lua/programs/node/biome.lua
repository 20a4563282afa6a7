---@param effects string
local function checks_files(effects)
  return {
    effects = effects,
    operands = "read",
    default = ".",
    when = { ["--write --fix --apply --apply-unsafe"] = { rest = "write partial" } },
  }
end

return {
  options = [[-h -V --version --unsafe --only= --skip= --staged --changed --since= --max-diagnostics=
    --diagnostic-level= --reporter= --colors= --verbose --error-on-warnings --no-errors-on-unmatched
    --files-ignore-unknown= --formatter-enabled= --linter-enabled= --stdin-file-path=]],
  inert = "--help",
  when = { ["--config-path="] = "run" },
  subcommands = {
    ["check lint ci"] = checks_files "run:lint",
    format = checks_files "run:format",
    ["version explain"] = { operands = "text" },
    ["init migrate"] = { options = "--write", effects = "write ./biome.json" },
  },
}
