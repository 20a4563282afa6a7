-- Describes a large tool by the verbs in its subcommands, such as `list` or `delete-bucket`, and not command by command.
-- The tool names the commands that do something other than their verb says.
local words = require "luahook.describe.words"

---@class luahook.describe.verbs
local verbs = {}

---@alias luahook.describe.Meaning "read"|"destroy"|"change"|"send"|"run"|"files"

---@param lists table<luahook.describe.Meaning, string>
---@return table<string, luahook.describe.Meaning>
local function by_verb(lists)
  local meanings = {}
  for meaning, list in pairs(lists) do
    for verb in list:gmatch "%S+" do
      meanings[verb] = meaning
    end
  end
  return meanings
end

---These end the subcommand. What follows them is a name.
local PLAIN_VERBS <const> = by_verb {
  read = "list ls get describe show view info inspect read whoami help tail",
  destroy = [[delete del destroy remove rm rb drop purge terminate wipe erase uninstall deregister undeploy truncate
    prune flush empty reimage rebuild reinstall teardown deprovision dispose backtrack nuke]],
  change = "create add update put start stop restart enable disable modify patch edit rename attach detach",
  run = "execute exec call invoke ssh",
  files = "download pull clone init",
}

---These are also the names of groups, as in `gcloud run services delete`, so a plain verb after them wins.
local WEAK_VERBS <const> = by_verb {
  read = [[search logs log status version history top query scan head lookup filter wait check validate verify lint diff
    exists ps stat stats usage events explain]],
  change = [[set unset new apply install upgrade rollback restore reset resize scale reboot shutdown suspend resume
    pause cancel login logout use switch select register associate disassociate authorize revoke grant tag untag label
    promote move copy import trigger retry approve close reopen merge sync reconcile rotate release activate
    deactivate undelete recover revert migrate failover switchover accept reject assign renew replace complete lock
    unlock kill enroll unenroll unregister]],
  send = "deploy publish push upload up submit send",
  run = "run dev serve build test shell console connect proxy open",
  files = "export dump link generate package template save",
}

---These are common as names too, so they count only where there is no other verb.
local RARE_VERBS <const> = by_verb { destroy = "clear cleanup recreate regenerate" }

---Removing one of these loses no data.
local ATTRIBUTES <const> = words.set_of "tag tags label labels"

---As its first subcommand, these name parts of the tool itself. Further on, they are somebody's resources.
local OWN_PARTS <const> = words.set_of "alias components extension extensions plugin plugins completion topic"

---To reset one of these is to empty it. A server that is reset only starts again.
local DATABASES <const> = words.set_of "db database databases"

---Words in the name of an option whose value is a file or folder here.
local FILE_WORDS <const> = words.set_of "file files dir directory path source destination out outfile cwd kubeconfig"

local LONGEST_SUBCOMMAND <const> = 8

---How sure it is that a word is the verb, and not a group or a name.
local DOUBTFUL <const>, UNSURE <const>, LIKELY <const>, CERTAIN <const> = 1, 2, 3, 4

---Words that may come before the verb, as in `batch-delete-image`.
local MANNERS <const> = words.set_of "batch bulk admin force"

---@param word string Such as "delete-bucket", "batch-get-item" or "records-list".
---@return luahook.describe.Meaning? meaning
---@return string? noun The rest of the word.
---@return integer certainty
local function read_word(word)
  local first, rest = word:match "^(%a*)[-_]?(.*)"
  if MANNERS[first] then
    first, rest = rest:match "^(%a*)%-?(.*)"
  end
  -- As in `ssh-key`, which is a group.
  if PLAIN_VERBS[first] == "run" and rest ~= "" then return "run", rest, UNSURE end
  if PLAIN_VERBS[first] then return PLAIN_VERBS[first], rest, rest == "" and CERTAIN or LIKELY end
  -- As in `snapshot-delete`.
  if WEAK_VERBS[first] and PLAIN_VERBS[rest] then return PLAIN_VERBS[rest], first, UNSURE end
  if WEAK_VERBS[first] then return WEAK_VERBS[first], rest, UNSURE end
  if RARE_VERBS[first] then return RARE_VERBS[first], rest, DOUBTFUL end
  -- As in `bulkdelete` and `deleteartifacts`.
  if MANNERS[word:match "^(.*)delete$"] or word:find "^delete%a%a" then return "destroy", "", DOUBTFUL end
  local noun, last = word:match "^(.*)%-(%a+)$"
  -- Such a word may as well be a group, as in `az storage share-rm exists`.
  return PLAIN_VERBS[last], noun, DOUBTFUL
end

---@param command luahook.Command
---@return table<string, boolean> values The words that follow an option, and so may be its value.
local function possible_values(command)
  local values = {}
  for position = 3, #command.words do
    if command.words[position - 1]:find "^%-[^=]*$" then values[command.words[position]] = true end
  end
  return values
end

---@param command luahook.Command
---@param path string[]
---@param verb_at integer?
---@return luahook.describe.Meaning? meaning
---@return string[] nouns
---@return string? word The one that holds the verb.
local function find_verb(command, path, verb_at)
  local values, found, nouns, best, word = possible_values(command), nil, {}, 0, nil
  for position = verb_at or 1, math.min(#path, verb_at or LONGEST_SUBCOMMAND) do
    if best == CERTAIN or found and values[path[position]] then break end
    local meaning, noun, certainty = read_word(path[position])
    -- A word after `jobs run` or `topics publish` is a name, even if it starts like a verb.
    local follows_verb = found and WEAK_VERBS[path[position - 1]] and (path[position - 2] or ""):find "s$"
    if follows_verb and certainty < CERTAIN then meaning = nil end
    local does_more = certainty == best and (found == "read" or meaning == "destroy") and best <= UNSURE
    if meaning and (certainty > best or does_more) then
      found, best, word = meaning, certainty, path[position]
      nouns = table.move(path, 1, position - 1, 1, {})
      if noun ~= "" then nouns[position] = noun end
      -- As in `kind delete cluster`.
      if not nouns[1] then nouns[1] = path[2] end
    end
  end
  return found, nouns, word
end

---@param command luahook.Command
---@param call luahook.Inspection
local function report_files(command, call)
  for _, word in ipairs(command.words) do
    local file = word:match "fileb?://(.+)" or word:match "^@(.+)"
    if file then call:add("read:copy", file) end
    for part in (word:match "^%-%-([%w-]+)" or ""):gmatch "%w+" do
      if FILE_WORDS[part] then call:unknown("may name a file that is read or written", word) end
    end
  end
end

---@param command luahook.Command
---@return boolean
local function has_option_to_delete_data(command)
  for position, word in ipairs(command.words) do
    if word:find "^%-%-delete%-[%l-]*data$" and command.words[position + 1] ~= "false" then return true end
  end
  return false
end

---@param nouns string[]
---@param word string? The one that holds the verb.
---@return boolean
local function removes_no_data(nouns, word)
  if OWN_PARTS[nouns[1]] then return true end
  -- As in `remove-tags-from-resource`.
  local removed = (nouns[#nouns] or ""):gsub("%-from%-.*", ""):match "%a*$"
  return ATTRIBUTES[removed] or (word or ""):find "^flush.*cache$" ~= nil
end

---@alias luahook.describe.Handler fun(command: luahook.Command, call: luahook.Inspection, operands: string[])

---@class luahook.describe.Tool
---@field resource string How its resources start, such as "cloud:aws".
---@field commands? table<string, string|luahook.describe.Handler> By subcommands with commas between: effects, in which `{}` is the next operand.
---@field skipped? string Words before a subcommand that do not change it, such as "beta".
---@field colons? boolean Its subcommands are written as `apps:destroy`.
---@field verb_at? integer Where the verb always stands. One that is not known then means a change.
---@field replacing? string Verbs that in this tool throw away what a resource holds, such as "restore".
---@field ignores_unknown_options? boolean Other tools either have `--dry-run` or refuse it. This one would go ahead.
---@field default? string The subcommand that it assumes when it is given none.
---@field [string] any The keys of a description.

---@param tool luahook.describe.Tool
---@param arguments string[]
---@return string[] path
local function path_of(tool, arguments)
  local first = words.among(arguments[1] or "", tool.skipped or "") and 2 or 1
  local path = {}
  for part in (arguments[first] or tool.default or "help"):gmatch(tool.colons and "[^:]+" or ".+") do
    path[#path + 1] = part
  end
  return table.move(arguments, first + 1, #arguments, #path + 1, path)
end

---@param tool luahook.describe.Tool
---@param path string[]
---@return string|luahook.describe.Handler|nil action
---@return integer length How many words of the path name it.
local function find_listed(tool, path)
  local written, found, longest = table.concat(path, " ", 1, math.min(#path, LONGEST_SUBCOMMAND)) .. " ", nil, ""
  for names, action in pairs(tool.commands or {}) do
    for name in names:gmatch "[^,%s][^,]*" do
      if #name > #longest and written:sub(1, #name + 1) == name .. " " then
        found, longest = action, name
      end
    end
  end
  return found, select(2, longest:gsub("%S+", ""))
end

---@param tool luahook.describe.Tool
---@param nouns string[]
---@param word string? The one that holds the verb.
---@return boolean
local function replaces_data(tool, nouns, word)
  if word == "reset" and DATABASES[nouns[#nouns]] then return true end
  return words.among((word or ""):match "^%a*", tool.replacing or "")
end

---@param tool luahook.describe.Tool
---@param command luahook.Command
---@param call luahook.Inspection
---@param path string[]
local function report_verb(tool, command, call, path)
  local meaning, nouns, word = find_verb(command, path, tool.verb_at)
  if not meaning and tool.verb_at and path[tool.verb_at] then
    meaning, nouns = "change", table.move(path, 1, tool.verb_at, 1, {})
  end
  if not meaning then return call:add("unknown:subcommand", path[1]) end
  if meaning == "destroy" and removes_no_data(nouns, word) then meaning = "change" end
  if meaning == "change" and has_option_to_delete_data(command) then meaning = "destroy" end
  local name, target = nouns[1] and table.concat(nouns, "/") or "*", " " .. tool.resource .. "/{}"
  if meaning == "files" then
    call:add("read" .. target, name)
    return call:unknown("writes files that are not described", table.concat(path, " "))
  end
  if meaning == "change" and replaces_data(tool, nouns, word) then
    return call:add("destroy:replace" .. target, name)
  end
  call:add(meaning .. target, name)
  if meaning == "send" then call:add("change" .. target, name) end
end

---@param tool luahook.describe.Tool
---@return table description
function verbs.describe(tool)
  ---@param command luahook.Command
  ---@param call luahook.Inspection
  local function inspect(command, call)
    local path = path_of(tool, call.arguments)
    if path[#path] == "help" and (#path == 1 or tool.verb_at) then return end
    report_files(command, call)
    local action, length = find_listed(tool, path)
    if type(action) == "function" then return action(command, call, words.from(path, length + 1)) end
    if action then return call:add(action, path[length + 1]) end
    report_verb(tool, command, call, path)
  end
  return {
    names = tool.names,
    options = "-* " .. (tool.options or ""),
    inert = (tool.ignores_unknown_options and "--help " or "--help --dry-run? ") .. (tool.inert or ""),
    scope = tool.scope,
    loads_project = tool.loads_project,
    variables = tool.variables,
    when = tool.when,
    subcommands = tool.subcommands,
    inspect = inspect,
  }
end

---A command whose effects depend on whether it has one of some options.
---@param options string
---@param with string
---@param without string
---@return luahook.describe.Handler
function verbs.if_given(options, with, without)
  return function(command, call, operands)
    local is_given = false
    for option in options:gmatch "%S+" do
      is_given = is_given or command:flag(option)
    end
    call:add(is_given and with or without, operands[1])
  end
end

---A command that gives SQL to a database, as its last operand, in an option or on its input.
---@param name string
---@param operand integer? Which operand holds the SQL.
---@return luahook.describe.Handler
function verbs.runs_sql(name, operand)
  return function(command, call, operands)
    local texts = command:values("-c", "--command", "--sql", "--ddl", "--query-string", "--querytext")
    texts[#texts + 1] = operands[operand]
    local session = require("luahook.describe.database").session(command, call, { name = name, dollar_quotes = true })
    session:run_all(texts, command:values("-f", "--file"))
    call:add "run database:client"
  end
end

return verbs
