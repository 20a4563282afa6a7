-- Without a database, it only prints the statements.
return {
  options = [[-1 -a -c -C -e -O -s -v -x -F= -j= -n= -N= -t= -w -W -h= -p= -U= --host= --port= --username= --no-password
    --password --clean --create --data-only --disable-triggers --exit-on-error --format= --if-exists --jobs= --no-*
    --role= --schema= --schema-only --single-transaction --table= --verbose -l --list]],
  operands = "read:use",
  when = {
    ["-f= --file="] = "write:replace or-stdout",
    ["-d= --dbname="] = {
      effects = "change database:postgres, run database:script",
      when = { ["-c --clean"] = "destroy database:table/*" },
    },
  },
}
