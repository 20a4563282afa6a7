-- tree takes a value only from the next word, so `-Ptop` holds -o. Bundles are therefore left undescribed.
return {
  syntax = "single-dash",
  options = [[-a -d -f -x -i -q -N -Q -p -u -g -s -h -D -F -v -t -c -U -r -n -C -J -X -A -S -L= -P= -I= --prune
    --noreport --dirsfirst --filesfirst --ignore-case --matchdirs --du --si --inodes --charset=
    --filelimit= --sort=]],
  operands = "read:names listing recursive",
  default = ".",
  when = { ["-o="] = "write:replace", ["--gitignore"] = { rest = "read:names recursive" } },
}
