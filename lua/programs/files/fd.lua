return {
  names = "fd fdfind",
  role = "find",
  prints = "paths",
  options = [[-H -I -u -s -i -g -F -a -l -p -0 -1 -q -x; -X; -e= -t= -E= -d= -S= -j= -c= -o= --exec; --exec-batch;
    --hidden --no-ignore --no-ignore-vcs --unrestricted --case-sensitive --ignore-case --glob --regex
    --fixed-strings --absolute-path --full-path --print0 --extension= --type= --exclude= --max-depth= --min-depth=
    --exact-depth= --size= --threads= --color= --owner= --changed-within= --changed-before= --max-results=
    --strip-cwd-prefix?]],
  operands = { first = "text", rest = "read:names listing partial" },
  default = ".",
  follows_links = true, -- A program that is given a link opens what it leads to.
}
