local QUIET <const> = "-l -L -c -q --files-with-matches --name-only --files-without-match --count --quiet"

return {
  syntax = "abbreviates negates",
  options = [[-a -i -I -r -w -v -h -H -E -G -P -F -n -o -p -W -z -NUM -A= -B= -C= -m= --cached --text --ignore-case
    --recursive --word-regexp --invert-match --full-name --extended-regexp --basic-regexp --perl-regexp
    --fixed-strings --line-number --column --only-matching --color? --break --heading --show-function
    --function-context --context= --after-context= --before-context= --max-count= --max-depth= --threads= --and --or
    --not --all-match --null --recurse-submodules --exclude-standard]],
  effects = "read git:tracked-files",
  operands = { first = "text", rest = "read if-path" },
  when = {
    ["-e="] = { first = "read if-path" },
    ["-f="] = { effects = "read:use", first = "read if-path" },
    [QUIET] = { rest = "read:names if-path" },
    ["--untracked --no-index"] = {
      recursive = true,
      default = ".",
      rest = "read",
      when = { [QUIET] = { rest = "read:names" } },
    },
    ["-O? --open-files-in-pager? --textconv"] = "run git:configured-program",
  },
}
