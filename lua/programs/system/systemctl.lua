return {
  options = [[-a -l -q -n= -t= -p= -o= --user --system --all --full --quiet --now --no-pager --failed --lines=
    --type= --state= --property= --value]],
  effects = "read system:services",
  subcommands = {
    ["status show cat list-* is-*"] = { effects = "read system:services", operands = "text" },
    ["start stop restart reload try-restart enable disable mask unmask kill reset-failed"] = {
      operands = "change service:{}",
    },
    ["daemon-reload"] = { effects = "change system:services" },
    ["reboot poweroff halt"] = { effects = "destroy system:session" },
  },
}
