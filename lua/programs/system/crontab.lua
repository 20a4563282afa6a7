return {
  options = "-i -u=",
  effects = "destroy:replace system:crontab",
  operands = "read:use",
  when = {
    ["-l"] = { instead = "read system:crontab" },
    ["-e"] = { instead = "change system:crontab, run system:editor" },
    ["-r"] = { instead = "destroy system:crontab" },
  },
}
