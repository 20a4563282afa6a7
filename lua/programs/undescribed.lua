-- Stands in for a program or subcommand that has no description, and makes two guesses about it. It may be a wrapper, so
-- a described command among its first words is listed too. Or its name, a subcommand, an option or a query may plainly
-- say that it destroys something.
local set_of = require("luahook.describe.words").set_of

local MOST_WORDS_TRIED <const> = 8

---Their names are everyday words, which other programs use for subcommands of their own.
local TOO_COMMON <const> = set_of [[test install set export source time watch exec command env open link migrate render
  kind vault fly mix]]

local DESTRUCTIVE_VERBS <const> = set_of "delete destroy drop purge wipe terminate erase nuke teardown resetdb flushall"

---These destroy only when they are said of something that holds data, or of an address.
local REMOVING_VERBS <const> = set_of "reset truncate flush rm remove del rb clear"
local STORES <const> = set_of [[db database databases schema table tables data factory cluster bucket volume snapshot
  backup instance vm storage topic queue collection kubernetes]]

---Options that make one of these verbs take everything, or skip the program's own question.
local SWEEPING_OPTIONS <const> = { "--all", "--force", "--yes", "-y", "--prefix", "--prune", "--recursive" }
local SWEEPING_VERBS <const> = set_of "rm del forget"

---Said of migrations, these drop what the migrations made.
local UNDOING_VERBS <const> = set_of "fresh reset rollback revert undo down"
local MIGRATIONS <const> = set_of "migrate migration migrations schema"

---These destroy only with an option that says so, as in `down --purge`.
local ENDING_VERBS <const> = set_of "down stop reset uninstall"

---What follows one of these is a name or text, and no longer the subcommand.
local OTHER_VERBS <const> = set_of [[help man list ls get show describe view info status search find grep explain test
  create new add make generate gen install build check lint log logs echo print say]]

local DEEPEST_SUBCOMMAND <const> = 4

---@param command luahook.Command
---@param call luahook.Inspection
local function guess_wrapped_command(command, call)
  local words = command.words
  for position = 2, math.min(#words - 1, MOST_WORDS_TRIED) do
    local word = words[position]
    if word:find "^%a[%w.-]*$" and not TOO_COMMON[word] and call:describes(word) then
      return call:run_words({ table.unpack(words, position) }, { guessed = true })
    end
  end
end

---@param command luahook.Command
---@return boolean
local function is_only_trial(command)
  for _, word in ipairs(command.words) do
    local name = word:lower():gsub("[-_]", ""):gsub("=true$", "")
    local is_trial = name == "help" or name == "h" or name == "dryrun" or name == "whatif" or name == "pretend"
    if is_trial and word:find "^%-" then return true end
  end
  return false
end

---The first operands that look like subcommands. One that follows an option may be its value, and so is passed over
---unless it is the last word.
---@param command luahook.Command
---@return string[]
local function subcommands_of(command)
  local words, found = command.words, {}
  for position = 2, #words do
    local word = words[position]
    local may_be_value = words[position - 1]:find "^%-[^=]*$" and (found[1] or position < #words)
    if not word:find "^%-" and not may_be_value then
      -- A group may be followed by a name, and some tools write their subcommands as `DeleteInstance`.
      local is_name = found[1] and word:find "^[%w_-]+/[%w_-]+$"
      if found[1] and word:find "^%u%l+%u" then word = word:gsub("(%l)(%u)", "%1-%2"):lower() end
      if not is_name and not word:find "^%l[%l%d:_-]*$" or #found == DEEPEST_SUBCOMMAND then break end
      if not is_name then found[#found + 1] = word end
    end
  end
  return found
end

---@param command luahook.Command
---@return boolean has_address
---@return boolean has_destructive_option
local function read_other_words(command)
  local has_address, has_destructive_option = false, false
  for _, word in ipairs(command.words) do
    if word:find "^%w+://" then has_address = true end
    if DESTRUCTIVE_VERBS[word:match "^%-+(%l+)"] then has_destructive_option = true end
  end
  return has_address, has_destructive_option
end

---@param text string Such as "localsnapshots".
---@return boolean
local function ends_with_store(text)
  for store in pairs(STORES) do
    if text:find(store .. "s?$") then return true end
  end
  return false
end

---@param word string
---@return boolean
local function is_destructive_verb(word)
  if STORES[word:match "^clear(.*)"] then return true end
  for verb in pairs(DESTRUCTIVE_VERBS) do
    local object = word:match("^" .. verb .. "(.*)")
    if object == "" or object == "all" or object and ends_with_store(object) then return true end
  end
  return false
end

---@param command luahook.Command
---@return string? subcommand
local function find_destructive_subcommand(command)
  local names_store, has_destructive_option = read_other_words(command)
  local removes, names_migrations = false, false
  for _, subcommand in ipairs(subcommands_of(command)) do
    for part in subcommand:gmatch "%w+" do
      if OTHER_VERBS[part] then return nil end
      names_store, removes = names_store or STORES[part], removes or REMOVING_VERBS[part]
      if is_destructive_verb(part) or names_store and removes then return subcommand end
      names_migrations = names_migrations or MIGRATIONS[part]
      if names_migrations and (UNDOING_VERBS[part] or command:flag "--down") then return subcommand end
      if part == "prune" and table.concat(command.words, " "):find " %-%-keep%-%l+ly" then return subcommand end
      if has_destructive_option and ENDING_VERBS[part] then return subcommand end
      if SWEEPING_VERBS[part] and command:flag(table.unpack(SWEEPING_OPTIONS)) then return subcommand end
    end
  end
end

---@param command luahook.Command
---@return boolean
local function only_looks(command)
  for _, subcommand in ipairs(subcommands_of(command)) do
    if OTHER_VERBS[subcommand:match "%w+"] then return true end
  end
  return false
end

---As in `pg_dropcluster`. A bare verb is not enough, since scripts such as `teardown.sh` are ordinary.
---@param command luahook.Command
---@return string? part
local function find_destructive_name(command)
  for part in command.program:gmatch "%l+" do
    if is_destructive_verb(part) and not DESTRUCTIVE_VERBS[part] then return part end
  end
end

---As in `--delete --topic orders`, or `--remove-all-storage`: the options name both a verb and what holds data.
---@param command luahook.Command
---@return string? option
local function find_destructive_option(command)
  local found, names_store = nil, false
  for _, word in ipairs(command.words) do
    local name = word:match "^%-%-([%l-]+)" or ""
    local verb = name:match "^%l+"
    if DESTRUCTIVE_VERBS[verb] or verb == "remove" or name == "replace-all" then found = name end
    names_store = names_store or STORES[name:match "%l+$"] or name:find "%l%-all$" ~= nil
  end
  return names_store and found or nil
end

---A word that is a query. Only capitals tell `DROP TABLE` from a message that starts with "drop table".
---@param command luahook.Command
---@param call luahook.Inspection
local function guess_query(command, call)
  local takes_sql = command.program:find "sql" or command.operands[1] == "sql"
  for _, word in ipairs(command.words) do
    local query = word:gsub("^%-%-[%l-]+=", "")
    if query:find "^MATCH %(%w+%) DETACH DELETE" then
      call:add("destroy database:*", nil, { guessed = true })
    elseif query:find "^%u%u+ %u%u" or takes_sql and query:find " " then
      require("luahook.describe.sql").report_destruction(call, query, true)
    end
  end
end

---@param command luahook.Command
---@param call luahook.Inspection
local function guess_destruction(command, call)
  local word = find_destructive_subcommand(command)
  if not word and only_looks(command) then return end
  word = word or find_destructive_name(command) or find_destructive_option(command)
  if not word then return guess_query(command, call) end
  call:add("destroy program:{}", command.program .. "/" .. word, { guessed = true })
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  if not is_only_trial(command) then guess_destruction(command, call) end
  guess_wrapped_command(command, call)
end

return { names = "(undescribed)", inspect = inspect }
