-- These give a command its secrets as variables.
return {
  names = "doppler op infisical dotenvx",
  subcommands = {
    run = {
      wraps = "command",
      options = "-p= -c= -f= --project= --config= --env= --env-file= --path= --no-masking --preserve-env?",
      shell_text = "--command=",
      effects = "read:use secret:vault",
    },
    ["secrets read get export"] = { syntax = "any-words", effects = "read secret:vault" },
  },
}
