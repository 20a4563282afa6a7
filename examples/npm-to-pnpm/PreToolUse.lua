-- Rewrites npm to pnpm wherever it would run in a Bash call. Text that only mentions npm stays as it is.

-- What pnpm calls the subcommands that it names differently.
local RENAMED = { ci = "install --frozen-lockfile", uninstall = "remove" }

return {
  command = "npm",
  rewrites = true,
  run = function(_, command)
    if command.remote then return end
    local text = command:replace("pnpm", 1) -- Replacements add up, so the last reply holds them all.
    local renamed = RENAMED[command.words[2]]
    if text and renamed then text = command:replace(renamed, 2) end
    return text and { rewrite = { command = text } } or { deny = "This project uses pnpm, not npm." }
  end,
}
