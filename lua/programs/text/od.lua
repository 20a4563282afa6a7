return {
  names = "od hexdump hd",
  options = [[-a -b -c -C -d -o -v -x -A= -j= -N= -t= -w? -n= -s= -e= --address-radix= --format= --read-bytes=
    --skip-bytes= --width?]],
  operands = "read",
}
