-- Makes the records that `luahook why` shows. The host calls this after a refusal or a question, and appends the result
-- to a private file. Every text that came from the call or from a handler is redacted, and then cut.
local hook = require "luahook"
local lists = require "luahook.lists"
local scrubber_for = require "luahook.secrets.scrubber"

local FORMAT_VERSION <const> = 1
local LONGEST_TEXT <const> = 2000
local LONGEST_NAME <const> = 200
local MOST_RECORDS <const> = 20

---Far more is redacted than is kept, so that no secret is cut in two before it is recognised.
local LONGEST_REDACTED <const> = 32 << 10

---The first of these that the input has stands for the call. What a tool writes to a file is never kept.
local TELLING_FIELDS <const> = { "command", "file_path", "notebook_path", "url", "path", "pattern" }

---@class luahook.WhyRecord
---@field version integer
---@field time integer
---@field directory string The scripts directory.
---@field session string?
---@field id string? The call's `tool_use_id`.
---@field cwd string
---@field event string
---@field tool string?
---@field call string? The command, the file or the address; for another tool, the names of its input's fields.
---@field handler string
---@field verdict "deny"|"ask"|"failed"
---@field rule string?
---@field reason string?
---@field exception string?

---@class luahook.why
local M = {}

---@param text any
---@param most integer Bytes.
---@return string?
local function cut(text, most)
  if type(text) ~= "string" or text == "" then return nil end
  if #text <= most then return text end
  return text:sub(1, most):gsub("[\194-\244][\128-\191]*$", "") .. "..."
end

---@param input any
---@return string
local function describe_call(input)
  if type(input) ~= "table" then return "" end
  for _, field in ipairs(TELLING_FIELDS) do
    if type(input[field]) == "string" then return input[field] end
  end
  return table.concat(lists.keys(input), ", ")
end

---@param replies table[]
---@param field string
---@param separator string
---@return string
local function joined(replies, field, separator)
  local texts = lists.map(replies, function(reply) return reply[field] end)
  return table.concat(lists.unique(texts), separator)
end

---In an exception, `*` stands for any part of a word, so the line still covers the call once its secrets are out.
---@param exception string
---@return string
local function with_wildcards(exception) return (exception:gsub("%[redacted [%w_. -]+%]", "*")) end

---@param run_text string What host/answer/why.c has gathered, as JSON.
---@return string lines One for each handler that objected or failed.
function M.lines(run_text)
  local run = assert(hook.json.decode(run_text))
  local call, lines = describe_call(run.input):sub(1, LONGEST_REDACTED), {}
  local scrub_whole = scrubber_for(call)
  local function scrub(text) return scrub_whole(text:sub(1, LONGEST_REDACTED)) end
  call = scrub(call)
  for index = 1, math.min(#run.objections, MOST_RECORDS) do
    local objection = run.objections[index]
    ---@type luahook.WhyRecord
    local record = {
      version = FORMAT_VERSION,
      time = os.time(),
      directory = hook.scripts,
      session = cut(run.session, LONGEST_NAME),
      id = cut(run.id, LONGEST_NAME),
      cwd = cut(hook.cwd, LONGEST_TEXT) or "",
      event = cut(run.event, LONGEST_NAME) or "",
      tool = cut(run.tool, LONGEST_NAME),
      call = cut(call, LONGEST_TEXT),
      handler = objection.handler,
      verdict = objection.verdict,
      rule = cut(scrub(joined(objection.replies, "rule", ", ")), LONGEST_TEXT),
      reason = cut(scrub(objection.failure or joined(objection.replies, "reason", "\n")), LONGEST_TEXT),
      exception = cut(with_wildcards(scrub(joined(objection.replies, "exception", "\n"))), LONGEST_TEXT),
    }
    lines[index] = hook.json.encode(record) .. "\n"
  end
  return table.concat(lines)
end

return M
