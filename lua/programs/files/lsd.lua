return {
  options = "-1 -a -A -d -F -h -l -L -r -R -S -t -I= --all --long --tree --depth= --ignore-glob= --sort= --color=",
  operands = "read:names listing recursive",
  default = ".",
}
