return {
  names = "mysqladmin mariadb-admin",
  options = "-f -s -p? -h= -P= -S= -u= --force --host= --password? --port= --silent --socket= --user= --wait?",
  subcommands = {
    drop = { operands = { first = "destroy database:database/{}" } },
    ["ping status version processlist variables extended-status"] = { effects = "read database:mysql" },
    ["create flush-* reload refresh password shutdown kill"] = { effects = "change database:mysql", operands = "text" },
  },
}
