-- Reads a hook's exit status and output by the client's rules for the event. Where the client would carry on as if the
-- hook had said nothing, this raises, so that the failure rule decides. A refusal counts wherever it can be made out.

local bridge = require "luahook.native.bridge"
local fields = require "luahook.script.fields"
local hook = require "luahook"
local native = require "luahook.native.script"
local without_bom = require "luahook.without_bom"

local BLOCKING_STATUS <const> = 2
local LONGEST_COMMAND <const>, QUOTED_BYTES <const> = 200, 700

-- Where plain text on stdout reaches the model.
local TAKES_TEXT <const> = {
  SessionStart = true,
  UserPromptSubmit = true,
  UserPromptExpansion = true,
  PostModelSwitch = true,
  PreCompact = true,
}

-- An object, from its first brace to the one that closes it.
local OBJECT <const> = [[(\{(?=\s*")(?<body>(?:[^"{}]++|"(?:[^"\\]++|\\.)*+"|\{(?&body)\})*+)\})]]

---@param text string
---@return string
local function trim(text)
  local first = text:find "%S"
  return first and text:match(".*%S", first) or ""
end

---Looks for a refusal in output that is not one JSON object, as when a shell's profile prints a greeting first.
---@param output string
---@param rules luahook.script.Rules
---@return table? refusal
local function find_refusal(output, rules)
  if not rules.can_refuse or not hook.re([["(deny|block|ask|defer|continue)"]]):test(output) then return nil end
  local found
  for text in hook.re(OBJECT, "s"):gmatch(output) do
    -- Text that is meant for the model may well quote a refusal, but does not end with one.
    local counts = not TAKES_TEXT[rules.event] or output:sub(-#text) == text
    local answer = counts and hook.json.decode(text)
    local refusal = answer and fields.refusal((fields.read(answer, rules)))
    if refusal and not (found and found.deny) then found = refusal end
  end
  return found
end

---@param output string
---@param rules luahook.script.Rules
---@return table? reply Nil where the output is plain text.
---@return string? problem Why the client would discard it.
local function read_json(output, rules)
  if output:sub(1, 1) ~= "{" or output:sub(-1) ~= "}" then return find_refusal(output, rules) end
  local answer, problem = hook.json.decode(output)
  if not answer then return find_refusal(output, rules), "printed broken JSON: " .. problem end
  local reply
  reply, problem = fields.read(answer, rules)
  problem = problem or native.check(hook.json.encode(reply))
  return reply, problem and "printed an invalid answer: " .. problem
end

---@param reply table
---@param result luahook.RunResult
---@param command string
---@param rules luahook.script.Rules
---@return table reply
local function add_blocking_status(reply, result, command, rules)
  local reason = ("[%s]: %s"):format(command, result.stderr == "" and "No stderr output" or result.stderr)
  if not rules.can_refuse then
    reply.systemMessage = reply.systemMessage or reason
    return reply
  end
  local own_reason = (fields.refusal(reply) or {}).deny or ""
  reply.decision, reply.permissionDecision = nil, nil
  reply.deny = own_reason ~= "" and own_reason or reason
  return reply
end

---@param result luahook.RunResult
---@return string? problem
local function problem_with_end(result)
  if result.timed_out then return "timed out; make it faster, or raise `limits.seconds`" end
  if result.truncated then return "printed more than 64 MB" end
  if result.code ~= 0 then return ("exited with status %d"):format(result.code) end
end

---@param problem string
---@param result luahook.RunResult
---@param command string
---@return string
local function describe(problem, result, command)
  local description = ("`%s` %s"):format(hook.clip(command, LONGEST_COMMAND), problem)
  -- A traceback ends with its cause.
  local errors = trim(result.stderr:sub(-QUOTED_BYTES)):gsub("%s+", " ")
  return errors == "" and description or ("%s. Its stderr: %s"):format(description, errors)
end

---@param result luahook.RunResult
---@param command string
---@param rules luahook.script.Rules
---@return table? reply
return function(result, command, rules)
  local output = trim(without_bom(result.stdout))
  if rules.specific.worktreePath and result.ok then return { worktreePath = output:match "[^\n]*$" } end
  local reply, problem = read_json(output, rules)

  -- The client ignores this status on PermissionRequest and in the background, so there it is a crash like any other.
  local takes_status = not rules.specific.behavior and not rules.is_async
  if result.code == BLOCKING_STATUS and not result.timed_out and takes_status then
    if reply and problem then reply = fields.refusal(reply) end
    return add_blocking_status(reply or {}, result, command, rules)
  end

  local fault = problem or problem_with_end(result)
  if not fault then return reply or TAKES_TEXT[rules.event] and { context = output } or nil end

  local description = describe(fault, result, command)
  local refusal = reply and fields.refusal(reply)
  -- The client follows a whole answer from a hook that then crashes. That is safe where it cannot let a call through.
  local is_whole = reply and not problem and not result.timed_out
  local is_followed = is_whole and (refusal or not rules.can_approve)
  if not (is_followed or refusal) then error(description, 0) end
  bridge.warn(description)
  return is_followed and reply or refusal
end
