return {
  names = "npx bunx",
  wraps = "command",
  options = "-y --yes --no --no-install -q --quiet --silent --offline --prefer-offline --bun --workspaces --ws",
  shell_text = "-c= --call=",
  scope = "-w= --workspace=",
  variables = "NODE_ENV",
  when = { ["-p= --package="] = "run:install registry:npm/{}" },
  inspect = function(command, call) require("luahook.describe.tasks.package").fetch_or_execute(command, call) end,
}
