return {
  names = "ssh-add ssh-agent",
  options = "-l -L -s -c -k -K -D -d -t=",
  effects = "change system:ssh-agent",
  operands = "read:use",
}
