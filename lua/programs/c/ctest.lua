return {
  syntax = "single-dash attaches",
  options = [[-C= --build-config= --preset= -V --verbose -VV --extra-verbose -Q --quiet --progress
    --output-on-failure --stop-on-failure -j? --parallel? -N --show-only? -R= --tests-regex= -E= --exclude-regex=
    -L= --label-regex= -LE= --label-exclude= --rerun-failed --repeat= --schedule-random --timeout= --no-tests?]],
  effects = "run:test",
  operands = "text",
  when = {
    ["--test-dir="] = "read",
    ["-O= --output-log= --output-junit="] = "write:replace",
    ["-S= -SP= --script="] = "run",
  },
}
