-- Gives the model the reason for a question to which the user answered "No". Claude Code shows that reason to the user
-- alone and ends the turn, so it goes with the next prompt. The reason comes from what `luahook why` keeps, and the
-- answer from the transcript.
local hook = require "luahook"

local TOLD_KEY <const> = "advice.told"

---"No" ends the turn, so the question and its call are among the latest.
local MOST_RECORDS <const> = 100
local MOST_CALLS <const> = 20

---@param session string
---@return luahook.WhyRecord[] questions Those that this directory has lately asked in the session, the latest first.
local function latest_questions(session)
  local path = require("luahook.native.state").storage_path "why.jsonl"
  local previous, questions = path and hook.fs.lines_backward(path), {}
  for _ = 1, MOST_RECORDS do
    local line = previous and previous()
    if not line then break end
    local record = line:find(session, 1, true) and hook.json.decode(line)
    local is_ours = type(record) == "table" and record.session == session and record.directory == hook.scripts
    if is_ours and record.verdict == "ask" and record.reason then table.insert(questions, record) end
  end
  return questions
end

---@return table<string, true> ids Of the calls that the user has refused since the model was last told.
local function take_new_refusals()
  local told, refused, latest = hook.state.session.get(TOLD_KEY), {}, nil
  for _, call in ipairs(hook.transcript.tool_calls { count = MOST_CALLS } or {}) do
    if call.refused then
      refused[call.id], latest = true, call.id
    end
    if call.id == told then refused = {} end
  end
  if next(refused) then hook.state.session.set(TOLD_KEY, latest) end
  return refused
end

---@class luahook.advice
local M = {}

---The handler for UserPromptSubmit.
---@return function handler
function M.handler()
  return function(event)
    local questions = event.client == "claude" and event.session_id and latest_questions(event.session_id) or {}
    if not questions[1] then return nil end
    local refused, lines = take_new_refusals(), {}
    for _, question in ipairs(questions) do
      if refused[question.id] then
        local text = "The user refused the call `%s`, after the hook %s had warned: %s"
        table.insert(lines, 1, text:format(hook.clip(question.call or "", 200), question.handler, question.reason))
      end
    end
    return lines[1] and table.concat(lines, "\n")
  end
end

---Context to put beside a question. After "No" with a comment the turn goes on, and only this reaches the model. It
---does so after "Yes" too, so it must not say how the user answered. Where nobody can answer, the model gets the reason.
---@param reason string
---@return string?
function M.beside_question(reason)
  local entry_point = os.getenv "CLAUDE_CODE_ENTRYPOINT"
  if not entry_point or entry_point == "sdk-cli" then return nil end
  return "The user was asked about this call. If it ran, they approved it, and you can ignore this. If not, heed the "
    .. "warning that they saw: "
    .. reason
end

return M
