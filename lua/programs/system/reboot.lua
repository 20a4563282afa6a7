return {
  names = "reboot shutdown poweroff halt",
  syntax = "any-words",
  inert = "-c --help",
  effects = "destroy system:session",
}
