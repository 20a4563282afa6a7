return {
  options = [[-a --check-sourced -C? --color? -i= --include= -e= --exclude= -f= --format= -o= --enable= -s= --shell=
    -S= --severity= -W= -x --external-sources --norc --list-optional]],
  effects = "run:lint",
  operands = "read",
  when = { ["-P= --source-path= --rcfile="] = "read:use" },
}
