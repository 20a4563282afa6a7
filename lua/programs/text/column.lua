return {
  strict_order = true,
  options = [[-t -x -e -L -J -c= -s= -o= -N= -R= -W= --table --fillrows --json --separator= --output-separator=
    --table-columns=]],
  operands = "read",
}
