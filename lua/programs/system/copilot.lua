-- GitHub's coding agent and AWS's tool for containers have the same name. Their subcommands tell them apart.
local aws_group = {
  syntax = "any-words",
  inert = "-h --help",
  effects = "run cloud:aws/copilot, change cloud:aws/copilot",
  subcommands = {
    ["ls show status logs"] = { syntax = "any-words", effects = "read cloud:aws/copilot" },
    delete = { syntax = "any-words", effects = "destroy cloud:aws/copilot" },
  },
}

return require "luahook.describe.agents"("copilot", { ["app env svc job task pipeline storage"] = aws_group })
