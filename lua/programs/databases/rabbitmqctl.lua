return {
  syntax = "any-words",
  options = "-n= -p= --node= --vhost=",
  inert = "--help",
  subcommands = {
    ["reset force_reset purge_queue delete_*"] = { syntax = "any-words", effects = "destroy database:rabbitmq/*" },
    ["status cluster_status list_*"] = { syntax = "any-words", effects = "read database:rabbitmq" },
    ["*"] = { syntax = "any-words", effects = "run database:rabbitmq" },
  },
}
