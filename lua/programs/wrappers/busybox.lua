-- Each brings programs or libraries of its own to the command.
return {
  names = [[busybox toybox unbuffer chronic fakeroot eatmydata torsocks valgrind numactl firejail prlimit
    systemd-run entr]],
  wraps = "command",
  effects = "run system:wrapper",
}
