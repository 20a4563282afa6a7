-- Keeps the agent from skipping git's commit hooks.
return {
  command = "git commit",
  run = function(_, command)
    if command:flag("-n", "--no-verify") then return { deny = "Let the commit hooks run." } end
  end,
}
