-- The session's transcript, read from its end, so that the cost follows what is asked for and not the file's size.
-- It is JSON lines, with a line for each block of a message among many that are the client's own records.

local arguments = require "luahook.arguments"
local fs = require "luahook.fs"
local json = require "luahook.json"
local reverse = require("luahook.lists").reverse
local session = require "luahook.native.session"

---Reads what was said and done in the session.
---@class luahook.transcript
local M = {}

-- The client also writes these in the user's name.
local NOT_TYPED = { "^<local%-command%-", "^<bash%-std", "^<task%-notification>", "^%[Request interrupted by user" }

---@class luahook.TranscriptOptions
---@field path string? Another transcript, such as `event.agent_transcript_path`.

---@class luahook.MessageOptions: luahook.TranscriptOptions
---@field role "user"|"assistant"|nil
---@field count integer? Default 10.

---@class luahook.ToolCallOptions: luahook.TranscriptOptions
---@field name string? Only this tool's.
---@field turn boolean? Only those since the user's last message.
---@field count integer? Default 10, or all with `turn`.

---@class luahook.Message
---@field role "user"|"assistant"
---@field text string
---@field time string? In ISO 8601.
---@field usage table? The token counts of an assistant's message, as the API gives them.

---@class luahook.ToolCall
---@field id string
---@field name string
---@field input table
---@field time string?
---@field output string? The result's text; nil while there is none.
---@field failed boolean? Likewise.
---@field refused true? The user answered a plain "No" when asked about it.

---@param content any
---@return table[]
local function blocks_of(content)
  if type(content) == "string" then return { { type = "text", text = content } } end
  local blocks = {}
  for _, block in ipairs(type(content) == "table" and content or {}) do
    if type(block) == "table" then blocks[#blocks + 1] = block end
  end
  return blocks
end

---@param content any
---@return string
local function text_of(content)
  local texts = {}
  for _, block in ipairs(blocks_of(content)) do
    if block.type == "text" and type(block.text) == "string" then texts[#texts + 1] = block.text end
  end
  return table.concat(texts, "\n")
end

---What the user or the model said in an entry, if anything.
---@param entry table
---@return string?
local function said_in(entry)
  if entry.isMeta == true or entry.isCompactSummary == true or entry.message.model == "<synthetic>" then return nil end
  local text = text_of(entry.message.content)
  for _, start in ipairs(entry.type == "user" and NOT_TYPED or {}) do
    if text:find(start) then return nil end
  end
  return text ~= "" and text or nil
end

---Decoding is most of the cost, so a line that cannot be wanted is passed over as text.
---@param line string
---@param role string
---@return boolean
local function may_be_from(line, role) return line:find(role .. '"', 1, true) ~= nil end

---Shows `visit` each entry from one of `roles`, the latest first, until it returns true.
---@param path string?
---@param roles table<string, boolean>
---@param visit fun(entry: table): boolean?
---@return string? problem
local function walk(path, roles, visit)
  local previous, problem
  if not path then
    path, problem = session.transcript_path()
  end
  if path then
    previous, problem = fs.lines_backward(path)
  end
  while previous do
    local line, cause = previous()
    if not line then return cause end
    local wanted = roles.assistant and may_be_from(line, "assistant") or roles.user and may_be_from(line, "user")
    local entry = wanted and json.decode(line)
    if type(entry) == "table" and roles[entry.type] and type(entry.message) == "table" and visit(entry) then break end
  end
  return problem
end

---The last messages, oldest first. Tool results, summaries and what the client itself adds are left out.
---@param options? luahook.MessageOptions
---@return luahook.Message[]? messages
---@return string? problem
function M.messages(options)
  options = arguments.options(options, "transcript.messages", { path = "string", role = "string", count = "number" })
  local roles = { user = options.role ~= "assistant", assistant = options.role ~= "user" }
  if options.role and roles.user and roles.assistant then error('`role` must be "user" or "assistant"', 0) end
  local count, messages, id = options.count or 10, {}, nil
  local problem = walk(options.path, roles, function(entry)
    local text, continues = said_in(entry), id ~= nil and entry.message.id == id
    if #messages >= count and not continues then return true end
    if text and continues then
      messages[#messages].text = text .. "\n" .. messages[#messages].text
    elseif text then
      id = entry.message.id
      messages[#messages + 1] = { role = entry.type, text = text, time = entry.timestamp, usage = entry.message.usage }
    end
    return #messages >= count and (id == nil or entry.apiBlockIndex == 0)
  end)
  if problem then return nil, problem end
  return json.array(reverse(messages))
end

---The last message, or `nil, reason`.
---@param role? "user"|"assistant"
---@param path? string Another transcript.
---@return luahook.Message? message
---@return string? problem
function M.last(role, path)
  local messages, problem = M.messages { role = role, path = path, count = 1 }
  if messages and messages[1] then return messages[1] end
  return nil, problem or "the transcript has no such message"
end

---The last tool calls with their results, oldest first.
---@param options? luahook.ToolCallOptions
---@return luahook.ToolCall[]? calls
---@return string? problem
function M.tool_calls(options)
  local types = { path = "string", name = "string", turn = "boolean", count = "number" }
  options = arguments.options(options, "transcript.tool_calls", types)
  local count, calls, results = options.count or options.turn and math.huge or 10, {}, {}
  ---@param block table
  ---@param time string?
  local function add_call(block, time)
    local result = results[block.id]
    results[block.id] = nil
    if #calls >= count or options.name and options.name ~= block.name then return end
    local call = { id = block.id, name = block.name, input = block.input, time = time }
    if result then
      call.output, call.failed = text_of(result.content), result.is_error == true
      call.refused = result.refused
    end
    calls[#calls + 1] = call
  end
  local problem = walk(options.path, { user = true, assistant = true }, function(entry)
    local blocks, answers = blocks_of(entry.message.content), false
    for index = #blocks, 1, -1 do
      local block = blocks[index]
      if block.type == "tool_result" and block.tool_use_id then
        results[block.tool_use_id], answers = block, true
        -- The result's text starts the same for a call that the user approved and then stopped.
        block.refused = entry.toolDenialByPerson == true and entry.toolDenialBeforeRun == true or nil
      end
      if block.type == "tool_use" and block.id then add_call(block, entry.timestamp) end
    end
    return #calls >= count or options.turn and entry.type == "user" and not answers and said_in(entry) ~= nil
  end)
  if problem then return nil, problem end
  return json.array(reverse(calls))
end

return M
