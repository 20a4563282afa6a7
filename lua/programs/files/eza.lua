return {
  names = "eza exa lsd",
  options = [[-1 -a -A -l -d -D -f -F -h -r -R -T -g -L= -I= -s= --all --long --tree --level= --ignore-glob= --sort=
    --icons? --git-ignore --color= --group-directories-first]],
  operands = "read:names listing recursive",
  default = ".",
}
