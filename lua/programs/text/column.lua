return {
  options = [[-t -x -n -e -L -J -c= -s= -o= -N= -R= -W= --table --fillrows --json --separator= --output-separator=
    --table-columns=]],
  operands = "read",
}
