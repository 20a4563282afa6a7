-- Both the Node and the Python program of this name. The file's variables may change what the command does.
return {
  wraps = "command",
  options = "-o --override -c?",
  effects = "read:use ./.env, unknown:variable",
  when = {
    ["-e= -f= --file="] = { effects = "read:use", instead = "unknown:variable" },
    ["-v="] = "unknown:variable",
    ["-p="] = "read ./.env",
  },
  subcommands = {
    run = { wraps = "command", options = "--no-override", effects = "read:use ./.env, unknown:variable" },
    ["list get"] = { effects = "read ./.env", operands = "text" },
  },
}
