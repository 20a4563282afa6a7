return {
  names = "pg_dump pg_dumpall",
  options = [[-a -b -c -C -g -O -s -v -x -d= -E= -F= -j= -n= -N= -t= -T= -Z= -w -W -h= -p= -U= --host= --port=
    --username= --no-password --password --clean --column-inserts --compress= --create --data-only --dbname=
    --exclude-*= --format= --globals-only --if-exists --inserts --jobs= --no-* --schema= --schema-only --table=
    --verbose]],
  effects = "read database:postgres",
  operands = "text",
  when = { ["-f= --file="] = "write:replace or-stdout" },
}
