return {
  loads_project = true,
  options = [[-t= --testNamePattern= --testPathPattern= --testPathPatterns= -i --runInBand -w= --maxWorkers=
    --coverage --no-coverage --ci --silent --verbose -b --bail --json --colors --watch --watchAll -o --onlyChanged
    --changedSince= --findRelatedTests --runTestsByPath --listTests --passWithNoTests --detectOpenHandles
    --forceExit --no-cache --testTimeout= --selectProjects= --shard= -u --updateSnapshot]],
  inert = "-h --help -v --version",
  variables = "NODE_ENV",
  effects = "run:test",
  operands = "read",
  when = { ["-c= --config="] = "run", ["--rootDir="] = "read", ["--outputFile="] = "write:replace" },
}
