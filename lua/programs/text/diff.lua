return {
  names = "diff gdiff colordiff",
  syntax = "abbreviates",
  options = [[-a -b -B -c -d -e -E -i -N -p -r -s -t -T -u -w -y -Z -NUM -C= -U= -W= -F= -I= -x= -L= --text
    --ignore-space-change --ignore-blank-lines --context? --minimal --ignore-case --new-file --show-c-function
    --report-identical-files --expand-tabs --unified? --ignore-all-space --side-by-side --suppress-common-lines
    --left-column --width= --ignore-matching-lines= --exclude= --label= --color? --strip-trailing-cr
    --no-dereference --normal --recursive]],
  -- Even without -r, the files in a folder are compared.
  operands = "read recursive",
  follows_links = true,
  when = {
    ["-q --brief"] = { rest = "read:names recursive" },
    ["-X= --exclude-from="] = "read:use",
    ["--from-file= --to-file="] = "read recursive",
  },
}
