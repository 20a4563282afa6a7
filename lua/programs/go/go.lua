local BUILD_OPTIONS <const> = [[-a -n -v -x -p= -race -msan -asan -cover -covermode= -coverpkg= -tags= --tags=
  -trimpath -buildvcs -buildmode= -mod= -modcacherw -work -json ]]

local TEST_OPTIONS <const> = [[-run= --run= -skip= -count= --count= -timeout= --timeout= -short -failfast -fullpath
  -parallel= -shuffle= -list= -cpu= -bench= -benchtime= -benchmem -fuzz= -fuzztime= -vet= -c -test.run= -test.v]]

local write_packages = require("luahook.describe.words").write_patterns

local function run_package(_, call)
  local package = call.arguments[1] or "."
  if package:find "@" then return call:add "run:install" end
  call:add("run", package)
end

return {
  syntax = "single-dash",
  folder = "-C=",
  variables = "GOOS GOARCH GOARM GOAMD64 CGO_ENABLED GOMAXPROCS GOTRACEBACK",
  when = {
    ["-exec= -toolexec= -vettool= -overlay= -modfile= -pgo="] = "run",
    ["-ldflags= -gcflags= -asmflags= -gccgoflags= -compiler="] = "run go:flags/{}",
    ["-pkgdir= -outputdir="] = "write partial",
  },
  subcommands = {
    build = { options = BUILD_OPTIONS, effects = "run:build", operands = "read", when = { ["-o="] = "write" } },
    test = {
      options = BUILD_OPTIONS .. TEST_OPTIONS,
      effects = "run:test",
      operands = "read",
      when = {
        ["-o="] = "write",
        ["-coverprofile= -cpuprofile= -memprofile= -blockprofile= -mutexprofile= -trace="] = "write:replace",
      },
    },
    vet = { options = BUILD_OPTIONS, effects = "run:lint", operands = "read" },
    fmt = { options = "-n -x", effects = "run:format", inspect = write_packages },
    fix = { effects = "run:lint", inspect = write_packages },
    run = { syntax = "options-first", options = BUILD_OPTIONS, inspect = run_package },
    generate = { options = BUILD_OPTIONS .. "-run= -skip=", effects = "run", operands = "read" },
    install = { options = BUILD_OPTIONS, effects = "run:install", operands = "text" },
    get = {
      options = "-u -t -d -v -x -tool",
      effects = "run:install, write ./go.mod, write ./go.sum",
      operands = "text",
    },
    doc = { options = "-all -c -cmd -short -src -u", effects = "run:build", operands = "read:names" },
    list = {
      options = "-f= -json -m -e -deps -test -find -tags= -mod=",
      effects = "run:build",
      operands = "read:names",
      when = { ["-u -versions"] = "read registry:go" },
    },
    version = { options = "-m -v", operands = "read:names" },
    help = { operands = "text" },
    env = {
      options = "-json -changed",
      effects = "read go:settings",
      operands = "text",
      when = { ["-w -u"] = "change go:settings" },
    },
    clean = {
      options = "-x -cache -testcache -fuzzcache",
      inert = "-n",
      effects = "run:build",
      operands = "read",
      when = { ["-modcache"] = "change go:modules" },
    },
    mod = {
      options = "-v -x -e",
      subcommands = {
        tidy = { options = "-go= -compat= -diff", effects = "run:install, write ./go.mod, write ./go.sum" },
        download = { options = "-json", effects = "run:install", operands = "text" },
        vendor = { effects = "run:install, write partial ./vendor" },
        init = { effects = "write:create ./go.mod", operands = "text" },
        edit = {
          options = "-fmt -go= -module= -require= -droprequire= -replace= -dropreplace=",
          effects = "write ./go.mod",
        },
        ["graph why verify"] = { options = "-m", effects = "run:build", operands = "text" },
      },
    },
    work = {
      subcommands = { ["init use sync"] = { options = "-r", effects = "write ./go.work", operands = "read:names" } },
    },
    tool = {
      syntax = "options-first",
      operands = { first = "run go:tool/{}", rest = "text" },
      subcommands = {
        cover = { effects = "run:test", when = { ["-func= -html="] = "read", ["-o="] = "write:replace" } },
      },
    },
  },
}
