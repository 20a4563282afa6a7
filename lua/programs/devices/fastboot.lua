return {
  options = "-s= --slot=",
  when = { ["-w"] = "destroy device:data" },
  subcommands = {
    ["erase format format:* flash flashall update wipe-super"] = {
      syntax = "any-words",
      effects = "destroy device:data",
    },
    -- Locking and unlocking both wipe the device.
    ["flashing oem"] = { subcommands = { ["unlock* lock*"] = { effects = "destroy device:data" } } },
    ["devices getvar"] = { effects = "read device:*", operands = "text" },
    ["reboot reboot-* continue"] = { effects = "change device:*", operands = "text" },
  },
}
