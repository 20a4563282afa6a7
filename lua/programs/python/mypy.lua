return {
  loads_project = true,
  options = [[-p= --package= -m= --module= -v --verbose --strict --ignore-missing-imports --follow-imports=
    --python-version= --check-untyped-defs --disallow-* --warn-* --no-warn-* --show-* --hide-* --pretty
    --no-error-summary --no-color-output --no-incremental --explicit-package-bases --namespace-packages --exclude=
    --enable-error-code= --disable-error-code=]],
  effects = "run:lint",
  operands = "read",
  when = {
    ["--config-file= --python-executable="] = "run",
    ["--install-types"] = "run:install",
    ["--cache-dir="] = "write partial",
    ["--junit-xml="] = "write:replace",
  },
  inspect = require("luahook.describe.words").check_option_files,
}
