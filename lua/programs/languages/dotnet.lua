local function builds(effects, options)
  return {
    options = "-c= --configuration= -f= --framework= -r= --runtime= --no-restore --no-build " .. (options or ""),
    effects = effects,
    operands = "read",
    when = { ["-o= --output= --results-directory="] = "write partial" },
    -- MSBuild takes options such as /p:Name=value, and files of options.
    inspect = function(_, call)
      for _, operand in ipairs(call.arguments) do
        if operand:find "^[-@]" or operand:find "[:=]" then call:unknown("is passed on to MSBuild", operand) end
      end
    end,
  }
end

return {
  loads_project = true,
  syntax = "single-dash",
  options = "-h --version --info --list-sdks --list-runtimes -v= --verbosity= --nologo",
  inert = "--help",
  operands = { first = "run", rest = "text" },
  subcommands = {
    ["build pack publish"] = builds("run:build", "--no-incremental --self-contained"),
    test = builds("run:test", "--filter= --list-tests"),
    clean = {
      options = "-c= --configuration=",
      effects = "run:build, delete partial ./bin, delete partial ./obj",
      operands = "read",
    },
    format = {
      options = "--no-restore --severity=",
      effects = "run:format, write partial ./",
      operands = "read",
      when = { ["--verify-no-changes"] = { instead = "run:format" } },
    },
    ["run watch"] = { syntax = "any-words", effects = "run" },
    ["restore add remove new tool workload"] = { syntax = "any-words", effects = "run:install" },
    nuget = {
      options = "-s= --source= -k= --api-key= --skip-duplicate --non-interactive",
      subcommands = {
        push = { effects = "send:publish registry:nuget", operands = "read:copy" },
        delete = { operands = { first = "destroy registry:nuget/{}", rest = "text" } },
      },
    },
  },
}
