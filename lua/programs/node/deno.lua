local function run_script(command, call)
  if (call.arguments[1] or ""):find "^%a+:" then return call:add "run:install" end
  require("luahook.describe.interpreter").run_script(command, call, "javascript", call.arguments)
end

return {
  syntax = "options-first",
  options = [[-h -V --version -q --quiet -A --allow-all -R? -W? -N? -E? --allow-read? --allow-write? --allow-net?
    --allow-env? --allow-run? --allow-sys? --deny-* --no-check --no-prompt --frozen --cached-only --watch?
    --unstable*]],
  inert = "--help",
  when = { ["-c= --config= --import-map= --preload="] = "run" },
  inspect = run_script,
  subcommands = {
    ["run serve repl"] = { syntax = "options-first", inspect = run_script },
    eval = {
      options = "-p --print --ext=",
      inspect = function(command, call)
        require("luahook.describe.interpreter").run_text(command, call, "javascript", call.arguments[1] or "")
      end,
    },
    task = {
      syntax = "options-first",
      folder = "--cwd=",
      inspect = function(_, call)
        require("luahook.describe.tasks").add_unread(call, call.arguments[1] or "", { call.arguments[2] })
      end,
    },
    ["test bench"] = {
      options = "--filter= --parallel --fail-fast? --doc --no-run --reporter=",
      effects = "run:test",
      inspect = function(_, call)
        for _, path in ipairs(call.arguments) do
          call:add(path:find "^%a+:" and "run:install network:{}" or "read", path)
        end
      end,
    },
    check = { effects = "run:lint", operands = "read" },
    lint = {
      options = "--json --compact",
      effects = "run:lint",
      operands = "read",
      default = ".",
      when = { ["--fix"] = { rest = "write partial" } },
    },
    fmt = {
      effects = "run:format",
      operands = "write partial",
      default = ".",
      when = { ["--check"] = { rest = "read" } },
    },
    ["add install remove uninstall cache upgrade init"] = { syntax = "any-words", effects = "run:install" },
    publish = {
      options = "--allow-dirty --allow-slow-types",
      inert = "--dry-run",
      effects = "send:publish registry:jsr",
    },
  },
}
