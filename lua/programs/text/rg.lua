return {
  options = [[-0 -a -b -F -h -H -i -I -n -N -o -p -P -s -S -u -U -v -w -x -. -A= -B= -C= -m= -M= -j= -d= -E= -r= -t=
    -T= --text --byte-offset --fixed-strings --heading --hidden --ignore-case --line-number --only-matching --pretty
    --pcre2 --case-sensitive --smart-case --unrestricted --multiline --multiline-dotall --invert-match --word-regexp
    --line-regexp --with-filename --column --vimgrep --json --null --trim --stats --passthru --crlf --no-*
    --after-context= --before-context= --context= --max-count= --max-columns= --max-depth= --max-filesize=
    --threads= --encoding= --replace= --type= --type-not= --type-add= --type-list --color= --colors= --sort=
    --sortr= --context-separator=]],
  operands = { first = "text", rest = "read recursive" },
  default = ".",
  prints = "lines",
  only = "-g= --glob=",
  when = {
    ["-e= --regexp="] = { first = "" },
    ["-f= --file="] = { effects = "read:use", first = "" },
    ["--ignore-file="] = "read:use",
    ["-l -c -q --files-with-matches --files-without-match --count --count-matches --quiet"] = {
      rest = "read:names partial",
      prints = "paths",
    },
    ["--files"] = {
      first = "",
      rest = "read:names listing partial",
      prints = "paths",
      when = { ["-L --follow"] = { rest = "read:names partial" } },
    },
    ["--iglob="] = { only = "" },
    ["-L --follow"] = { follows_links = true },
    ["--pre= --hostname-bin="] = "run",
    ["-z --search-zip"] = "run system:decompressor",
  },
}
