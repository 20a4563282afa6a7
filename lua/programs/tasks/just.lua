local function run(command, call)
  if command:flag("-l", "--list", "--summary", "--dump", "-s", "--show") then return call:add "read:names ./" end
  require "luahook.describe.tasks.just"(command, call)
end

return {
  loads_project = true,
  syntax = "options-first",
  options = [[-l --list --summary --dump -s= --show= -u --unsorted -q --quiet -v --verbose --color= --yes
    --no-deps -n --dry-run]],
  inert = "-h --help -V --version",
  when = { ["-f= --justfile= --shell="] = "run", ["-d= --working-directory="] = "read:names" },
  inspect = run,
}
