return {
  names = "du gdu",
  syntax = "abbreviates",
  strict_order = true,
  options = [[-0 -a -A -b -c -g -h -H -k -l -m -P -s -S -x -B= -d= -t= -I= --all --apparent-size --block-size=
    --bytes --total --max-depth= --human-readable --inodes --si --summarize --separate-dirs --threshold= --time?
    --exclude= --one-file-system]],
  operands = "read:names listing recursive",
  default = ".",
  when = { ["--files0-from="] = "read, unknown:word", ["-X= --exclude-from="] = "read:use" },
}
