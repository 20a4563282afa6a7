-- Stands in for a program or subcommand that has no description, and makes two guesses about it. It may be a wrapper, so
-- a described command among its first words is listed too. Or its subcommand may plainly say that it destroys something.
local set_of = require("luahook.describe.words").set_of

local MOST_WORDS_TRIED <const> = 8

---Their names are everyday words, which other programs use for subcommands of their own.
local TOO_COMMON <const> = set_of [[test install set export source time watch exec command env open link migrate render
  kind vault fly mix]]

local DESTRUCTIVE_VERBS <const> = set_of "delete destroy drop purge wipe terminate erase nuke teardown resetdb flushall"

---These destroy only when they are said of something that holds data, or of an address.
local REMOVING_VERBS <const> = set_of "reset truncate flush rm remove del rb"
local STORES <const> = set_of [[db database databases schema table tables data factory cluster bucket volume snapshot
  backup instance vm]]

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
      if not word:find "^%l[%l%d:_-]*$" or #found == DEEPEST_SUBCOMMAND then break end
      found[#found + 1] = word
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

---@param word string
---@return boolean
local function is_destructive_verb(word)
  for verb in pairs(DESTRUCTIVE_VERBS) do
    local object = word:match("^" .. verb .. "(.*)")
    if object == "" or object == "all" or STORES[object] then return true end
  end
  return false
end

---@param command luahook.Command
---@return string? subcommand
local function find_destructive_subcommand(command)
  local names_store, has_destructive_option = read_other_words(command)
  local removes = false
  for _, subcommand in ipairs(subcommands_of(command)) do
    for part in subcommand:gmatch "%w+" do
      if OTHER_VERBS[part] then return nil end
      names_store, removes = names_store or STORES[part], removes or REMOVING_VERBS[part]
      if is_destructive_verb(part) or names_store and removes then return subcommand end
      if has_destructive_option and ENDING_VERBS[part] then return subcommand end
      if part == "rm" and command:flag("--all", "--force", "--yes", "-y") then return subcommand end
    end
  end
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local subcommand = not is_only_trial(command) and find_destructive_subcommand(command)
  if subcommand then call:add("destroy program:{}", command.program .. "/" .. subcommand, { guessed = true }) end
  guess_wrapped_command(command, call)
end

return { names = "(undescribed)", inspect = inspect }
