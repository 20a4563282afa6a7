return {
  wraps = "command",
  syntax = "abbreviates assignments runs-input",
  options = [[-A -b -E -H -i -k -n -P -S -s -u= -g= -h= -p= -r= -t= -C= -R= -T= -U= --askpass --background
    --preserve-env? --set-home --login --non-interactive --stdin --shell --user= --group= --host= --prompt= --role=
    --type= --close-from= --chroot= --command-timeout= --other-user= -K -v --validate]],
  folder = "-D= --chdir=",
  inert = "-l -V --list --version",
  effects = "change system:privileges",
}
