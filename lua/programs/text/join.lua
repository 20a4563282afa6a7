return {
  strict_order = true,
  options = "-i -z -1= -2= -a= -e= -j= -o= -t= -v= --ignore-case --header --check-order --nocheck-order",
  operands = "read",
}
