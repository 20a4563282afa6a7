local QUIET <const> = "-l -L -c -q --files-with-matches --files-without-match --count --quiet --silent"

---With a pattern given by an option, the first operand is a file like the rest.
local pattern_given = { first = "" }

return {
  names = "grep egrep fgrep ggrep",
  syntax = "abbreviates",
  options = [[-NUM -a -b -E -F -G -h -H -i -I -n -o -P -s -T -U -v -w -x -y -z -Z -A= -B= -C= -m= -D= --text
    --byte-offset --extended-regexp --fixed-strings --basic-regexp --perl-regexp --no-filename --with-filename
    --ignore-case --no-ignore-case --line-number --only-matching --no-messages --initial-tab --binary --invert-match
    --word-regexp --line-regexp --null --null-data --after-context= --before-context= --context= --max-count=
    --color? --colour? --binary-files= --devices= --label= --line-buffered --group-separator= --no-group-separator
    --exclude-dir=]],
  operands = { first = "text", rest = "read" },
  prints = "lines",
  only = "--include=",
  when = {
    ["-e= --regexp="] = pattern_given,
    ["-f= --file="] = { effects = "read:use", first = "" },
    -- Where an exclusion comes first, grep also reads each file that no glob matches.
    ["--exclude="] = { only = "" },
    ["--exclude-from="] = { effects = "read:use", only = "" },
    ["-r --recursive -d= --directories="] = { recursive = true, default = "." },
    ["-R --dereference-recursive"] = { recursive = true, default = ".", follows_links = true },
    [QUIET] = { rest = "read:names", prints = "paths" },
  },
}
