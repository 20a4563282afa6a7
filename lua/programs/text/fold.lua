-- fmt's -t takes no value, so that of expand passes for a file.
return {
  names = "fold fmt expand unexpand",
  strict_order = true,
  options = "-NUM -a -b -c -i -s -t -u -w= -p= --bytes --spaces --width= --tabs= --initial --all",
  operands = "read",
}
