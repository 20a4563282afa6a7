local command_line = require "luahook.cli.command_line"
local effects = require "luahook.cli.effects"
local hook = require "luahook"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local rehearse = require "luahook.cli.rehearsal"
local samples = require "luahook.cli.samples"
local schema = require "luahook.cli.schema"
local session = require "luahook.cli.session"
local tables = require "luahook.native.tables"
local terminal = require "luahook.cli.terminal"
local verdicts = require "luahook.cli.verdicts"

local SUBJECTS <const> = { "bash", "write", "edit", "read", "tool", "prompt" }

---@param options table<string, any>
---@param subject string?
---@return table fields
local function fields_for(options, subject)
  local value, content = options[subject], options.content or ""
  local function tool(name, input) return { tool_name = name, tool_input = input } end
  if options.content and subject ~= "write" and subject ~= "edit" then
    terminal.misuse "--content needs --write or --edit"
  end
  if subject == "bash" then return tool("Bash", { command = value }) end
  if subject == "tool" then return tool(value, {}) end
  if subject == "prompt" or not subject then return { prompt = value } end
  local path = hook.path.resolve(value)
  if subject == "read" then return tool("Read", { file_path = path }) end
  if subject == "write" then return tool("Write", { file_path = path, content = content }) end
  return tool("Edit", { file_path = path, old_string = "", new_string = content })
end

---@param event table
---@param assignment string Such as `tool_input.timeout=5`. A value that is not JSON is text.
local function assign(event, assignment)
  local route, text = assignment:match "^([^=]*[^=.])=(.*)$"
  if not route then terminal.misuse("--set takes FIELD=VALUE, not `%s`", assignment) end
  for name in route:gmatch "([^.]+)%." do
    if type(event[name]) ~= "table" then event[name] = {} end
    event = event[name]
  end
  local value = hook.json.decode(text)
  if value == nil then value = text end
  event[route:match "[^.]+$"] = value
end

---@param path string
---@return table
local function read_event(path)
  local text = path == "-" and io.read "a" or terminal.must(hook.fs.read(path))
  local document, problem = require("luahook.cli.document").parse(text)
  local event = document and document:get()
  if type(event) ~= "table" or type(event.hook_event_name) ~= "string" then
    terminal.fail("%s: %s", path, problem or "an event is a JSON object with a `hook_event_name`")
  end
  return event
end

---@param options table<string, any>
---@param operand string?
---@return table event
---@return luahook.cli.Event? kind Of one that was made up here, in Claude Code's form.
local function event_for(options, operand)
  local subject = command_line.one_of(options, SUBJECTS)
  if operand and operand:find " " and not hook.fs.stat(operand) then
    terminal.misuse("`%s` is neither an event nor a file; to try a command, put --bash before it", operand)
  end
  if operand and not tables.event(operand) and (operand:find "^-$" or operand:find "[./]" or hook.fs.stat(operand)) then
    if subject then terminal.misuse("--%s does not go with a file", subject) end
    return read_event(operand)
  end
  if not operand and not subject then terminal.misuse "name an event or a file, or give --bash, --write or --prompt" end
  local kind = schema.event(operand or subject == "prompt" and "UserPromptSubmit" or "PreToolUse")
  if subject and not lists.set(lists.names(schema.input(kind)))[subject == "prompt" and "prompt" or "tool_name"] then
    terminal.misuse("--%s does not go with %s", subject, kind.name)
  end
  return samples.build(kind, fields_for(options, subject)), kind
end

---@param line luahook.cli.Line
local function show_handler(line)
  local cost = line.microseconds
    and ("%s, %s"):format(verdicts.duration(line.microseconds), terminal.count(line.instructions, "instruction"))
  local remark = terminal.paint("faint", terminal.format("%s", line.skipped or cost or ""))
  io.stdout:write("  ", verdicts.column(line.verdict), terminal.format("  %s  ", line.handler or ""), remark, "\n")
  verdicts.details(line)
end

---The answer's texts, which are hard to read inside JSON.
---@param stdout string
local function show_texts(stdout)
  local answer = stdout:find "^{" and hook.json.decode(stdout) or {}
  local specific = answer.hookSpecificOutput or {}
  terminal.quote("Reason:  ", specific.permissionDecisionReason or (specific.decision or {}).message or answer.reason)
  terminal.quote("Context: ", specific.additionalContext)
  terminal.quote("Message: ", answer.systemMessage)
end

---@param title string
---@param outcome luahook.cli.Outcome
local function show(title, outcome)
  io.stdout:write(terminal.paint("bold", title), "\n")
  if not outcome.lines[1] then terminal.say "  There is no handler for this event." end
  for _, line in ipairs(outcome.lines) do
    show_handler(line)
  end
  terminal.say ""
  show_texts(outcome.stdout)
  terminal.quote("Stderr:  ", outcome.stderr)
  if outcome.status ~= 0 then terminal.say("Exit:    %d", outcome.status) end
  if outcome.stdout == "" then
    return terminal.say "Answer:  none, so the agent goes on as it would without the hook"
  end
  terminal.quote("Answer:  ", outcome.stdout)
end

---@param outcome luahook.cli.Outcome
---@return table
local function as_data(outcome)
  local data = { handlers = outcome.lines, stdout = outcome.stdout, stderr = outcome.stderr, status = outcome.status }
  data.verdict, data.answer = verdicts.strongest(outcome.lines), hook.json.decode(outcome.stdout) or hook.json.null
  return data
end

---@param outcome luahook.cli.Outcome?
---@return boolean
local function has_failure(outcome)
  return outcome ~= nil and lists.any(outcome.lines, function(line) return line.failure end)
end

---What one directory made of the event.
---@class luahook.cli.Trial
---@field directory string
---@field outcome luahook.cli.Outcome
---@field background luahook.cli.Outcome? Where async/ has handlers for it.

---@param rehearsal luahook.cli.Rehearsal
---@param event string JSON.
---@return luahook.cli.Trial
local function try_in(rehearsal, event)
  local place = rehearsal.place
  local trial = { directory = place.directory, outcome = rehearsal:run(event, { client = place.client.name }) }
  if places.is_folder(place.directory .. "/async") then
    local background = rehearsal:run(event, { client = place.client.name, async = true })
    trial.background = background.lines[1] and background or nil
  end
  return trial
end

---@param trials luahook.cli.Trial[]
---@return string verdict The strongest in any directory.
local function verdict_of(trials)
  local lines = {}
  for _, trial in ipairs(trials) do
    lists.extend(lines, trial.outcome.lines)
  end
  return verdicts.strongest(lines)
end

---@param trial luahook.cli.Trial
---@return table
local function trial_as_data(trial)
  local data = as_data(trial.outcome)
  data.directory, data.async = trial.directory, trial.background and as_data(trial.background)
  return data
end

---@param event table
---@param trials luahook.cli.Trial[]
local function show_trials(event, trials)
  for index, trial in ipairs(trials) do
    if index > 1 then terminal.say "" end
    show(terminal.format("%s in %s", tostring(event.hook_event_name), terminal.short(trial.directory)), trial.outcome)
    if trial.background then show("\nIn the background", trial.background) end
  end
  if trials[2] then terminal.say("\nThe agent runs both directories. Together they say: %s", verdict_of(trials)) end
end

---@param options table<string, any>
---@param operands string[]
---@return integer? status
local function run(options, operands)
  local event, kind = event_for(options, operands[1])
  local place, users_place = table.unpack(session.existing_places(options))
  local client = place.client
  if kind and not client.event_name(kind.name) then terminal.fail("%s has no %s event", client.title, kind.name) end
  local rehearsal <close> = rehearse(place)
  rehearsal:complete(event)
  for _, assignment in ipairs(options.set or {}) do
    assign(event, assignment)
  end
  if kind and client.to_event then event = client.to_event(event) end
  local text = hook.json.encode(event)
  local trials = { try_in(rehearsal, text) }
  if users_place then
    local users_rehearsal <close> = rehearse(users_place)
    trials[2] = try_in(users_rehearsal, text)
  end
  local found, problem
  if event.tool_name then
    found, problem = effects.of(place, text)
  end
  if options.json then
    local data = trial_as_data(trials[1])
    data.event, data.verdict, data.user = event, verdict_of(trials), trials[2] and trial_as_data(trials[2])
    data.effects, data.effects_problem = found, problem
    terminal.json(data)
  else
    if found then effects.show(found) end
    if problem then terminal.say("The effects are unknown: %s\n", problem) end
    show_trials(event, trials)
    session.mention_passed_over(options)
  end
  for _, trial in ipairs(trials) do
    if has_failure(trial.outcome) or has_failure(trial.background) then return terminal.FAILURE end
  end
end

---@type luahook.cli.Command
return {
  summary = "Send an event through the scripts, and show what each handler does",
  operands = "[EVENT|FILE]",
  words = lists.names(tables.events()),
  description = [[
Makes up an event, or reads one from a JSON file (- is stdin), and shows the call's effects, each handler's verdict
and the exact answer.
The tool call itself is never made. The handlers do run, with an empty state that is thrown away, and no log.

The exit status is 1 if a handler failed, and 0 for any verdict.]],
  options = {
    { name = "bash", value = "COMMAND", help = "A call of Bash; the event is PreToolUse unless you name another" },
    { name = "write", value = "FILE", help = "A call of Write" },
    { name = "edit", value = "FILE", help = "A call of Edit" },
    { name = "read", value = "FILE", help = "A call of Read" },
    { name = "content", value = "TEXT", help = "The new text, for --write or --edit" },
    { name = "tool", value = "NAME", help = "A call of any tool; give its input with --set" },
    { name = "prompt", value = "TEXT", help = "The user's prompt" },
    {
      name = "set",
      value = "FIELD=VALUE",
      repeats = true,
      help = "Set a field, such as tool_input.url, to JSON or text",
    },
    places.options.dir,
    places.options.client,
    { name = "json", help = "Print one JSON object" },
  },
  example = [[
luahook try --bash 'git push -f'
luahook try SessionStart --set source=compact
luahook try PostToolUse --write main.c]],
  run = run,
}
