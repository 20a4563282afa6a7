-- Rewrites npm to pnpm wherever it would run in a Bash call. Text that only mentions npm stays as it is.

-- What pnpm calls the subcommands that it names differently.
local RENAMED = { ci = "install --frozen-lockfile", uninstall = "remove" }

-- A variable may stand for something else in the next round of a loop.
local function is_spelt_out(command, position)
  return command.words[position] and not (command:text(position) or "$"):find "[$`]"
end

return {
  command = "npm",
  rewrites = true,
  run = function(_, command)
    if command.remote then return end
    -- Replacements add up, so the last reply holds them all.
    local text = is_spelt_out(command, 1) and command:replace("pnpm", 1)
    local renamed = is_spelt_out(command, 2) and RENAMED[command.words[2]]
    if text and renamed then text = command:replace(renamed, 2) end
    return text and { rewrite = { command = text } } or { deny = "This project uses pnpm, not npm." }
  end,
}
