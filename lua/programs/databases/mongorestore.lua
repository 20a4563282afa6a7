return {
  names = "mongorestore mongoimport",
  options = [[-v -c= -d= -h= -p= -u= --authentication*= --collection= --db= --gzip --headerline --host= --jsonArray
    --ns*= --password= --port= --quiet --type= --uri= --username=]],
  inert = "--dryRun",
  effects = "change database:mongo",
  operands = "read:use recursive if-path",
  when = { ["--drop"] = "destroy database:collection/*", ["--archive? --dir= --file="] = "read:use" },
}
