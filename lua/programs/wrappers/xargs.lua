return {
  names = "xargs gxargs",
  role = "xargs",
  syntax = "options-first abbreviates",
  options = [[-0 -r -t -x -o -d= -E= -e? -I= -i? -J= -L= -l? -n= -P= -R= -S= -s= --null --no-run-if-empty --verbose
    --exit --delimiter= --replace? --max-args= --max-lines? --max-procs= --max-chars=]],
  when = { ["-a= --arg-file="] = "read", ["--process-slot-var="] = "unknown:variable" },
}
