return {
  options = "-b -D -k -m -n -P -t -v -x -d= -s=",
  effects = "read system:disks",
  when = { ["-F= -i= -p="] = "read" },
}
