return {
  names = "ls gls dir vdir",
  syntax = "abbreviates",
  strict_order = true,
  options = [[-1 -a -A -b -B -c -C -d -e -f -F -g -G -h -H -i -k -l -L -m -n -N -o -O -p -P -q -Q -r -s -S -t -T -u
    -U -v -x -X -Z -@ -I= -w= --all --almost-all --author --escape --block-size= --ignore-backups --color?
    --directory --classify? --file-type --format= --full-time --group-directories-first --no-group --human-readable
    --si --hide= --hyperlink? --indicator-style= --inode --ignore= --dereference --numeric-uid-gid --literal
    --quote-name --quoting-style= --reverse --size --sort= --time= --time-style= --width= --zero]],
  operands = "read:names listing",
  default = ".",
  prints = "paths",
  when = {
    ["-R --recursive"] = {
      recursive = true,
      when = { ["-L --dereference"] = { rest = "read:names", follows_links = true } },
    },
  },
}
