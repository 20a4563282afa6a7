local command_line = require "luahook.cli.command_line"
local hook = require "luahook"
local journal = require "luahook.cli.journal"
local lists = require "luahook.lists"
local places = require "luahook.cli.place"
local schema = require "luahook.cli.schema"
local terminal = require "luahook.cli.terminal"
local verdicts = require "luahook.cli.verdicts"

local USUAL_COUNT <const> = 20
local UNITS <const> = { s = 1, m = 60, h = 3600, d = 24 * 3600 }

---@param age string?
---@return number time
local function earliest(age)
  if not age then return 0 end
  local amount, unit = age:match "^(%d+)([smhd])$"
  if not amount then terminal.misuse("--since takes an age such as 30m, 2h or 7d, not `%s`", age) end
  return os.time() - tonumber(amount) * UNITS[unit]
end

---@param options table<string, any>
---@return fun(entry: table): boolean wanted
---@return string[] hints
local function filter_for(options)
  local place = places.nearest(options)
  local everywhere = options.all or not options.dir and not places.is_folder(place.directory)
  local is_from, hints = journal.from(not everywhere and place.directory or nil), {}
  local exact =
    { event = options.event and schema.event(options.event).name, verdict = options.verdict, tool = options.tool }
  local partial = { handler = options.handler, session = options.session }
  for _, given in ipairs { exact, partial } do
    for _, text in pairs(given) do
      hints[#hints + 1] = hook.json.encode(text):sub(2, -2)
    end
  end
  local function wanted(entry)
    for name, value in pairs(exact) do
      if entry[name] ~= value then return false end
    end
    for name, part in pairs(partial) do
      if not (entry[name] or ""):find(part, 1, true) then return false end
    end
    return is_from(entry)
  end
  return wanted, hints
end

---@param entry table
---@param options table<string, any>
---@return string
local function title_of(entry, options)
  local name = entry.handler or "(the run itself)"
  return options.all and terminal.short(entry.directory) .. "/" .. name or name
end

---@param entry table
---@param options table<string, any>
local function show(entry, options)
  if options.json then return terminal.json(entry) end
  local event = entry.event .. (entry.tool and " " .. entry.tool or "")
  local spent = entry.microseconds and verdicts.duration(entry.microseconds) or ""
  local rest = terminal.format("  %10s  %s  ", spent, title_of(entry, options))
  local aside = terminal.paint("faint", terminal.format("%s", event))
  io.stdout:write(journal.date(entry.time), "  ", verdicts.column(entry.verdict), rest, aside, "\n")
  verdicts.details(entry)
end

---@param entries fun(): table?
---@param options table<string, any>
---@return table[] rows One for each handler, the costliest first.
local function summarise(entries, options)
  local rows, by_place = hook.json.array {}, {}
  for entry in entries do
    local key = (options.all and entry.directory or "") .. "/" .. (entry.handler or "")
    local row = by_place[key] or { handler = title_of(entry, options), total = 0, verdicts = {}, times = {} }
    if not by_place[key] then
      by_place[key], rows[#rows + 1] = row, row
    end
    row.times[#row.times + 1], row.total = entry.microseconds or 0, row.total + (entry.microseconds or 0)
    row.verdicts[entry.verdict] = (row.verdicts[entry.verdict] or 0) + 1
  end
  table.sort(rows, function(a, b) return a.total > b.total or a.total == b.total and a.handler < b.handler end)
  for _, row in ipairs(rows) do
    table.sort(row.times)
    row.runs = #row.times
    row.microseconds = { median = row.times[(row.runs + 1) // 2], longest = row.times[row.runs], total = row.total }
    row.times, row.total = nil, nil
  end
  return rows
end

---@param rows table[]
local function show_summary(rows)
  local width = #"handler"
  for _, row in ipairs(rows) do
    width = math.max(width, utf8.len(row.handler))
  end
  local function line(name, ...)
    local padding = (" "):rep(width - utf8.len(name))
    terminal.say("%s%s  %6s  %10s  %10s  %s", name, padding, ...)
  end
  line("handler", "runs", "median", "longest", "verdicts")
  for _, row in ipairs(rows) do
    local counts = lists.map(
      verdicts.NAMES,
      function(name) return row.verdicts[name] and row.verdicts[name] .. " " .. name end
    )
    local times = row.microseconds
    line(
      row.handler,
      row.runs,
      verdicts.duration(times.median),
      verdicts.duration(times.longest),
      table.concat(counts, ", ")
    )
  end
end

---@param options table<string, any>
local function run(options)
  command_line.one_of(options, { "summary", "follow" })
  command_line.one_of(options, { "all", "dir" })
  local count = command_line.count(options, "lines") or options.summary and math.huge or USUAL_COUNT
  local since, wanted, hints = earliest(options.since), filter_for(options)
  local follow, source = options.follow and journal.watch "log", journal.backward("log", hints)
  local function entries()
    count = count - 1
    for entry in source do
      if count < 0 or entry.time < since then return nil end
      if wanted(entry) then return entry end
    end
  end
  if options.summary then return (options.json and terminal.json or show_summary)(summarise(entries, options)) end
  local latest = lists.reversed(entries)
  for _, entry in ipairs(latest) do
    show(entry, options)
  end
  if follow then
    return follow(function(entry)
      if wanted(entry) then show(entry, options) end
    end)
  end
  if not latest[1] and not options.json then
    terminal.say "The log has no such lines. If a hook should have fired, run `luahook check`."
  end
end

---@type luahook.cli.Command
return {
  summary = "Show what the handlers have done",
  description = [[
Prints the latest lines of the log, which has one for each handler that ran, failed or printed. It holds no command,
prompt or file content, unless a handler printed it.]],
  options = {
    { name = "lines", short = "n", value = "COUNT", help = "How many; default 20" },
    { name = "follow", short = "f", help = "Go on printing new lines" },
    { name = "summary", help = "Print each handler's counts and times" },
    { name = "event", value = "NAME", help = "Only this event" },
    { name = "tool", value = "NAME", help = "Only calls of this tool" },
    { name = "handler", value = "TEXT", help = "Only handlers whose path holds this" },
    { name = "session", value = "TEXT", help = "Only sessions whose id holds this" },
    { name = "verdict", value = "NAME", help = "Only this", choices = verdicts.NAMES },
    { name = "since", value = "AGE", help = "Only the last 30m, 2h, 7d or the like" },
    places.options.dir,
    { name = "all", help = "Every scripts directory" },
    { name = "json", help = "Print a JSON object a line; with --summary, one list" },
  },
  example = "luahook log --follow\nluahook log --verdict failed --since 1d\nluahook log --summary",
  run = run,
}
