local function run_script(command, call)
  local arguments = { table.unpack(call.arguments, 2) }
  if call.arguments[1] then require "luahook.describe.tasks.composer"(command, call, call.arguments[1], arguments) end
end

return {
  loads_project = true,
  names = "composer composer.phar",
  options = "-h -V --version -q --quiet -v --verbose -n --no-interaction --ansi --no-ansi --no-plugins --no-scripts",
  inert = "--help",
  folder = "-d= --working-dir=",
  inspect = run_script,
  subcommands = {
    ["run run-script"] = { options = "--timeout= --dev --no-dev", inspect = run_script },
    exec = { wraps = "command", effects = "run:build" },
    ["install i update u upgrade reinstall"] = { syntax = "any-words", effects = "run:install, write ./composer.lock" },
    ["require r remove rm"] = {
      syntax = "any-words",
      effects = "run:install, write ./composer.json, write ./composer.lock",
    },
    ["create-project global self-update init config"] = { syntax = "any-words", effects = "run:install" },
    ["dump-autoload dumpautoload"] = { options = "-o --optimize -a --no-dev", effects = "run:build" },
    -- The project's plugins run for these too.
    ["validate show info why depends licenses"] = {
      options = "--strict -t --tree -D --direct",
      effects = "run:lint",
      operands = "text",
    },
    ["outdated audit"] = { options = "-D --direct", effects = "run:lint, read registry:packagist" },
  },
}
