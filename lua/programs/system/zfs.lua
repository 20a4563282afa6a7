return {
  names = "zfs zpool",
  subcommands = {
    ["list get status iostat"] = { syntax = "any-words", effects = "read system:disks" },
    ["create snapshot set mount unmount import export"] = { syntax = "any-words", effects = "change system:disks" },
    ["destroy rollback"] = {
      options = "-f -r -R -v",
      inert = "-n",
      inspect = function(_, call)
        for _, name in ipairs(call.arguments) do
          call:add(name:find "@" and "destroy snapshot:{}" or "destroy disk:{}", name)
        end
      end,
    },
  },
}
