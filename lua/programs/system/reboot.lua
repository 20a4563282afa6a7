return {
  names = "reboot shutdown poweroff halt",
  syntax = "any-words",
  inert = "--help",
  effects = "destroy system:session",
  when = { ["-c"] = { instead = "change system:session" } },
}
