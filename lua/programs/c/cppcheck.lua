return {
  options = [[--enable? --disable? --std? --language= --platform? --suppress? --inline-suppr --inconclusive
    --error-exitcode? --template? --check-level? -q --quiet -v --verbose -f --force --xml -j= -D= -U= -i=]],
  effects = "run:lint",
  operands = "read",
  when = { ["-I="] = "read", ["--output-file?"] = "write:replace", ["--addon? --project?"] = "run" },
}
