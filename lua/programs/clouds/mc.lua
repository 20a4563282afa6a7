-- MinIO's client. Its addresses look like paths. Midnight Commander has the same name, and no subcommands.
return {
  subcommands = {
    ["rm rb"] = { options = "-r --*", inert = "--dry-run --help", operands = "destroy cloud:minio/{}" },
    ["ls stat du tree"] = { syntax = "any-words", effects = "read cloud:minio/*" },
  },
}
