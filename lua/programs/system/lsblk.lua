return {
  names = "lsblk findmnt lsusb",
  syntax = "any-words",
  effects = "read system:disks",
  when = { ["-F= --tab-file= --sysroot="] = "read" },
}
