return {
  names = "fold fmt expand unexpand",
  options = "-NUM -a -b -c -i -s -u -w= -t= -p= --bytes --spaces --width= --tabs= --initial --all",
  operands = "read",
}
