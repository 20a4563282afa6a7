return {
  options = "-L= -S= -f=",
  effects = "change process:background",
  subcommands = {
    ["new new-session new-window split-window"] = {
      wraps = "command-or-text",
      options = "-A -d -h -v -P -s= -n= -t= -e= -l= -x= -y= -F=",
      folder = "-c=",
      effects = "change process:background",
    },
    ["ls list-* has has-session"] = { options = "-a -t= -F=", effects = "read tmux:sessions" },
    ["capture-pane"] = { options = "-p -e -J -t= -S= -E=", effects = "read tmux:screen" },
    ["send send-keys"] = { options = "-l -t=", effects = "run:text", operands = "text" },
    ["kill-session kill-window kill-pane"] = { options = "-t=", effects = "destroy process:tmux-session" },
    ["kill-server"] = { effects = "destroy:by-name process:tmux" },
  },
}
