return {
  names = "pgrep pidof",
  options = "-a -c -f -i -l -n -o -p -v -x -d= -P= -u= -U= -g= --full --list-name --list-full --count --exact",
  effects = "read system:processes",
  operands = "text",
}
