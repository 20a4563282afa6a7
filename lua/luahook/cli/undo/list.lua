-- `luahook undo --list`, and the words for a record.

local hook = require "luahook"
local lists = require "luahook.lists"
local native = require "luahook.native.undo"
local plans = require "luahook.cli.undo.plan"
local renames = require "luahook.cli.undo.renames"
local terminal = require "luahook.cli.terminal"
local words = require "luahook.undo.words"

local MOST_SHOWN <const> = 10
local LONGEST_TITLE <const> = 300

---@class luahook.cli.undo.list
local M = { DAY = 24 * 3600 }

---@param record luahook.undo.Record
---@return integer seconds Since 1970.
local function time_of(record) return record.time // 1000000000 end

---@param record luahook.undo.Record
---@return string
function M.when(record)
  return os.date("%Y-%m-%d %H:%M:%S", time_of(record)) --[[@as string]]
end

---@param record luahook.undo.Record
---@return string
function M.title(record) return hook.clip(record.title or "a prompt", LONGEST_TITLE) end

---@param item luahook.undo.Item
---@return boolean
local function is_worth_telling(item) return not plans.IS_SAVED[item.state] and not item.path:find "/%.git$" end

---@param store luahook.undo.Store
---@param record luahook.undo.Record
---@return table summary
local function summary_of(store, record)
  local summary = { id = record.id, kind = record.kind, time = time_of(record), project = hook.clip(record.project) }
  summary.call, summary.undone = record.kind == "call" and M.title(record) or nil, record.undone
  if record.kind == "call" then summary.ran = record.ran end
  summary.files, summary.bytes, summary.in_git, summary.left_out = 0, 0, 0, hook.json.array()
  for _, item in ipairs(renames.items(store, record)) do
    if is_worth_telling(item) then
      table.insert(summary.left_out, { path = hook.clip(item.path), reason = item.state, bytes = item.size })
    elseif item.state == "in_git" then
      summary.in_git = summary.in_git + 1
    elseif plans.IS_SAVED[item.state] and (item.kind == "file" or item.kind == "link") then
      summary.files, summary.bytes = summary.files + 1, summary.bytes + item.size
    end
  end
  return summary
end

---Prints the first few of a list, each on a line.
---@generic T
---@param items T[]
---@param describe fun(item: T): string
function M.say_some(items, describe)
  for index = 1, math.min(#items, MOST_SHOWN) do
    terminal.say("  %s", describe(items[index]))
  end
  if #items > MOST_SHOWN then terminal.say("  and %d more", #items - MOST_SHOWN) end
end

---@param path string
---@param state string
---@return string
function M.left_out(path, state) return ("left out: %s (%s)"):format(terminal.short(path), words.REASONS[state]) end

---@param record luahook.undo.Record
---@param summary table
local function show(record, summary)
  local amount = ("%s, %s"):format(terminal.count(summary.files, "file"), words.size(summary.bytes))
  if summary.in_git > 0 then amount = ("%s; %d in git"):format(amount, summary.in_git) end
  if record.undone then amount = amount .. "; undone" end
  terminal.say("%-5d %s  %s  (%s)", record.id, M.when(record), hook.clip(M.title(record), 80), amount)
  M.say_some(summary.left_out, function(item) return "    " .. M.left_out(item.path, item.reason) end)
end

---@param store luahook.undo.Store
function M.say_limits(store)
  local status = store:status()
  local text = "The store holds %s of at most %s for all projects, and keeps things for %g days."
  terminal.say(text, words.size(status.bytes), words.size(status.most_bytes), status.keep_seconds / M.DAY)
end

---@param store luahook.undo.Store
---@param shown luahook.undo.Record[]
---@param options { json: boolean?, all: boolean? }
function M.run(store, shown, options)
  local status = store:status()
  local days = status.keep_seconds / M.DAY
  local summaries = lists.map(shown, function(record) return summary_of(store, record) end)
  if options.json then
    local folder = hook.clip(assert(native.folder()))
    local limits = { folder = folder, bytes = status.bytes, max_bytes = status.most_bytes, keep_days = days }
    return terminal.json { store = limits, saved = hook.json.array(summaries) }
  end
  for index, record in ipairs(shown) do
    show(record, summaries[index])
  end
  if not shown[1] then
    terminal.say("Nothing is saved%s.", options.all and "" or " here. For other projects and worktrees, add --all")
  end
  M.say_limits(store)
end

return M
