return {
  wraps = "command",
  options = "-c -f -q -r -t -T -v -y -a= -b= -e= -E= -I= -O= -p= -P= -s= -S= -u= -X=",
  effects = "run system:wrapper",
  when = { ["-o="] = "write:replace" },
}
