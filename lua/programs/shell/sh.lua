return {
  names = "sh bash dash zsh ksh mksh ash rbash fish csh tcsh",
  role = "shell",
  syntax = "options-first",
  options = "-c -s -e -u -x -v -l -f -o= +o= -O= +O= --login --noprofile --norc --posix",
  inert = "-n --version --help",
  when = { ["--rcfile= --init-file="] = "run" },
}
