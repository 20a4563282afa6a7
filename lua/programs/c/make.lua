return {
  names = "make gmake",
  syntax = "abbreviates",
  options = [[-B --always-make -d --debug? -i --ignore-errors -j? --jobs? -k --keep-going -l? -n --just-print
    --dry-run --recon -O? --output-sync? -r --no-builtin-rules -s --silent --quiet -S --stop --trace -w
    --print-directory --no-print-directory --warn-undefined-variables -o= --old-file= -W= --what-if=]],
  inert = "-v --version -h --help",
  folder = "-C= --directory=",
  when = { ["-f= --file= --makefile= -I= --include-dir="] = "run", ["-E= --eval="] = "run:text make:statement" },
  inspect = function(command, call) require "luahook.describe.tasks.make"(command, call) end,
}
