return {
  names = [[uname whoami id groups nproc uptime free vm_stat sw_vers lscpu lsb_release locale getconf tty logname w]],
  syntax = "any-words",
  effects = "read system:state",
}
