-- Keeps the agent going while the tests fail, but runs them only if it edited files. `max_blocks` ends the argument.
local edits = require "test-gate"
local hook = require "luahook"

local NOTHING = "test-gate found no test command for the edited files. Name one as `options.test` in luahook.json."
local UNTESTED = { timeout = "took too long", missing = "is not installed" }

---@param paths string[]
---@return luahook.Tool[]
local function commands_for(paths)
  local test = hook.options.test or {} -- a list of words, or a line for the shell
  if type(test) == "string" then return { { name = test, argv = { "sh", "-c", test }, cwd = hook.project } } end
  if test[1] then return { { name = table.concat(test, " "), argv = test, cwd = hook.project } } end
  return hook.toolchain.tests_for(paths)
end

return {
  limits = { seconds = 300 },
  max_blocks = 3,
  run = function(event)
    local paths = edits.edited()
    for _, folder in ipairs(event.stop_hook_active and hook.state.session.get "test-gate failing" or {}) do
      paths[#paths + 1] = folder
    end
    if not paths[1] then return end

    local commands, notices, failures, failing = commands_for(paths), {}, {}, {}
    if not commands[1] then notices[1] = hook.once(NOTHING) end
    for _, command in ipairs(commands) do
      local name = ("`%s` in %s"):format(command.name, command.cwd)
      local outcome, output = hook.toolchain.run(command)
      if UNTESTED[outcome] then
        notices[#notices + 1] = ("test-gate: %s %s, so the edits are untested."):format(name, UNTESTED[outcome])
      else
        notices[#notices + 1] = hook.once(("test-gate runs %s when the agent stops after editing."):format(name))
      end
      if outcome == "failed" then
        failures[#failures + 1] = ("%s fails. Fix that before you stop.\n%s"):format(name, output)
        failing[#failing + 1] = command.cwd
      end
    end
    edits.forget()
    hook.state.session.set("test-gate failing", failing)
    return {
      block = failures[1] and table.concat(failures, "\n"),
      systemMessage = notices[1] and table.concat(notices, "\n"),
    }
  end,
}
