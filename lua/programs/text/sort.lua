return {
  names = "sort gsort",
  syntax = "abbreviates",
  options = [[-b -c -C -d -f -g -h -i -m -M -n -r -R -s -u -V -z -k= -t= -S= --ignore-leading-blanks --check?
    --dictionary-order --ignore-case --general-numeric-sort --human-numeric-sort --ignore-nonprinting --merge
    --month-sort --numeric-sort --reverse --random-sort --stable --unique --version --version-sort --key=
    --zero-terminated --field-separator= --buffer-size= --parallel= --sort= --debug]],
  operands = "read",
  prints = "lines",
  when = {
    ["-o= --output="] = "write:replace",
    ["-T= --temporary-directory="] = "write:create partial",
    ["--compress-program="] = "run",
    ["--random-source="] = "read:use",
    ["--files0-from="] = "read, unknown:word",
  },
}
