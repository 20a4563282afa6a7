return {
  names = "eza exa",
  options = [[-1 -a -A -l -d -D -f -F -h -r -R -T -g -L= -I= -s= --all --long --tree --level= --ignore-glob= --sort=
    --icons? --color= --group-directories-first]],
  operands = "read:names listing recursive",
  default = ".",
  when = { ["--git-ignore"] = "read:names git:status" },
}
