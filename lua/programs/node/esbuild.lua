return {
  options = [[--bundle --minify --sourcemap? --splitting --watch --format? --platform? --target? --packages?
    --log-level? --jsx? --external:* --define:* --loader:*]],
  effects = "run:build",
  operands = "read",
  when = {
    ["--outfile? --metafile?"] = "write:replace",
    ["--outdir?"] = "write partial",
    ["--tsconfig?"] = "read:use",
  },
}
