local migrations = require "luahook.describe.migrations"

return {
  loads_project = true,
  names = "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm",
  options = "-d= --dataSource=",
  inert = "-h --help",
  subcommands = {
    ["migration:show schema:log"] = migrations.reads,
    ["migration:run"] = migrations.changes,
    ["schema:drop schema:sync migration:revert"] = migrations.destroys,
    ["migration:create migration:generate init"] = migrations.runs,
  },
}
