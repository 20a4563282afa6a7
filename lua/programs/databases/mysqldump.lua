return {
  names = "mysqldump mariadb-dump",
  options = [[-A -B -d -q -R -t -p? -h= -P= -S= -u= -w= --add-* --all-databases --databases --events --host= --no-*
    --ignore-table= --password? --port= --quick --routines --single-transaction --skip-* --triggers --user= --where=]],
  effects = "read database:mysql",
  operands = "text",
  when = { ["-r= --result-file="] = "write:replace" },
}
