return {
  strict_order = true,
  options = [[-a -b -c -d -o -s -v -x -A= -j= -N= -t= -w? --address-radix= --format= --read-bytes=
    --skip-bytes= --width?]],
  operands = "read",
}
