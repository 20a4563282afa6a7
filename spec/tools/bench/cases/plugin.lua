-- A plugin's whole launch: the client's shell, the launcher, and one handler.
local json = require "dkjson"
local support = require "spec.support"
local testing = require "luahook.testing"

return function(bench)
  for _, mode in ipairs { "755", "644" } do
    local project = bench.hooks {
      ["PreToolUse.lua"] = support.returning 'event.tool_input.command == "rm" and { deny = "No." } or nil',
    }
    project.env.CLAUDE_PLUGIN_ROOT, project.env.CLAUDE_PLUGIN_DATA = project:path "guard", project:path "~/data"
    assert(
      project:shell('"$LUAHOOK" plugin .claude/luahook guard && chmod ' .. mode .. " guard/runtime/luahook-*").status
        == 0
    )
    local command = json.decode(project:read "guard/hooks/hooks.json").hooks.PreToolUse[1].hooks[1].command
    assert(project:shell(command, project:encode(testing.bash "rm")).stdout:find "deny")
    bench.race("A plugin whose binary has mode " .. mode, project, testing.bash "ls", 500, {
      bench.TRUE,
      { "an empty shell command", "/bin/sh -c :" },
      { "the whole launch", "/bin/sh -c " .. command:gsub(" ", "\t"), at_most = 3 }, -- race splits at spaces
    })
  end
end
