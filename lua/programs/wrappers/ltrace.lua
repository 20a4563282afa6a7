return {
  wraps = "command",
  options = "-b -c -C -f -i -L -r -S -t -T -a= -A= -e= -l= -n= -p= -s= -u= -x=",
  effects = "run system:wrapper",
  when = { ["-o="] = "write:replace" },
}
