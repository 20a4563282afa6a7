return {
  options = [[-h -V --version -q --quiet -v --verbose --no-color --no-input --no-cache-dir
    --disable-pip-version-check --isolated]],
  inert = "--help",
  subcommands = {
    ["install download wheel"] = {
      options = [[-U --upgrade -e= --editable= --user --pre --no-deps --force-reinstall -I --ignore-installed
        --no-build-isolation --break-system-packages --no-index --only-binary= --no-binary= --require-hashes
        --dry-run -i= --index-url= --extra-index-url= -f= --find-links=]],
      effects = "run:install",
      operands = "text",
      when = {
        ["-r= --requirement= -c= --constraint="] = "read:use",
        ["-t= --target= --prefix= -d= --dest= -w= --wheel-dir="] = "write partial",
      },
    },
    uninstall = {
      options = "-y --yes --break-system-packages",
      effects = "change python:packages",
      operands = "text",
      when = { ["-r= --requirement="] = "read:use" },
    },
    ["list freeze show check inspect"] = {
      options = "--format= -l --local --user -e --editable --exclude-editable --not-required -f --files --all",
      effects = "read python:packages",
      operands = "text",
      when = { ["-o --outdated -u --uptodate"] = "read registry:pypi" },
    },
    index = { effects = "read registry:pypi", operands = "text" },
    cache = {
      subcommands = { ["dir info list"] = {}, ["purge remove"] = { effects = "change pip:cache", operands = "text" } },
    },
  },
}
