return {
  names = "dropdb dropuser",
  options = [[-e -f -i -w -W -h= -p= -U= --host= --port= --username= --no-password --password --echo --force --if-exists
    --interactive --maintenance-db=]],
  operands = "destroy database:database/{}",
}
