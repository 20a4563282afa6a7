return {
  loads_project = true,
  names = "phpunit pest",
  options = [[--filter= --testsuite= --group= --exclude-group= --testdox --colors? --stop-on-* --display-*
    --no-coverage --coverage --parallel --bail --compact --debug --list-tests --order-by=]],
  effects = "run:test",
  operands = "read",
  when = {
    ["-c= --configuration= --bootstrap="] = "run",
    ["--log-junit= --coverage-clover= --coverage-text?"] = "write:replace",
    ["--coverage-html="] = "write partial",
  },
}
