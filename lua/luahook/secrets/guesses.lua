-- Guesses which words of a call are passwords, by their place or by their look. The guesses are for luahook's own
-- records, where a wrong one costs little. They are too wide for what the model reads.
local has_random_part = require("luahook.native.secrets").has_random_part
local hook = require "luahook"
local is_trivial = require("luahook.secrets.passwords").is_trivial
local lists = require "luahook.lists"
local set = lists.set

---A value after a name that ends so is a secret, as in `--db-pass=X` and `"token": "X"`.
local NAME_ENDINGS <const> =
  set { "auth", "credential", "credentials", "key", "pass", "passphrase", "pin", "pw", "pwd", "secret", "sig", "token" }

---The input of these programs is a password, and so is that of a command with one of `PASSWORD_WORDS`.
local PASSWORD_READERS <const> = set { "chpasswd", "cryptsetup", "gpg", "htpasswd", "kinit", "passwd", "su", "sudo" }
local PASSWORD_WORDS <const> = { "login", "passw", "secret", "token" }

---With these words, the last word of a command is a password.
local PASSWORD_SETTERS <const> = set { "AUTH", "add_user", "authenticate_user", "change_password", "htpasswd" }

---The value of these options says where a command acts, which an exception for it must keep.
local PLACE_OPTIONS <const> = set { "-h", "-H", "-n", "-d", "-U", "--host", "--namespace", "--context", "--profile" }

local SHORTEST_MIXED <const> = 6

---@param name string
---@return boolean
local function names_secret(name)
  local last_word = name:gsub("(%l)(%u)", "%1_%2"):lower():match "(%a*)%d*$"
  return NAME_ENDINGS[last_word] or last_word:find "pass$" ~= nil or last_word:find "passw%a*$" ~= nil
end

---@param text string
---@param guess fun(word: string)
local function guess_after_names(text, guess)
  for name, at in text:gmatch "%f[%w_-]([%w_-]+)\\?[\"']?[ ]*[:=][ ]*()" do
    if names_secret(name) then
      local _, quoted = text:match("^\\?([\"'])([^\n]-)\\?%1", at)
      guess(quoted or text:match("^[^%s\"'\\;&|,)}]*", at))
    end
  end
end

---@param command luahook.Command
---@return boolean
local function reads_password(command)
  local text = table.concat(command.words, " "):lower()
  if PASSWORD_READERS[command.program] then return true end
  return lists.any(PASSWORD_WORDS, function(word) return text:find(word, 1, true) end)
end

---An operand such as `secret` is more often a subcommand than a name, and `password` is not.
---@param word string
---@return boolean
local function announces_secret(word)
  if word:find "^%-[%w_-]+$" then return names_secret(word) end
  return word:find "^[%w_.-]+$" ~= nil and (word:lower():find "password$" or word:find "requirepass$") ~= nil
end

---@param command luahook.Command
---@param guess fun(word: string)
local function guess_in_command(command, guess)
  local words, about_password = command.words, reads_password(command)
  for index, word in ipairs(words) do
    local takes_password = announces_secret(word) or (about_password and (word == "-p" or word == "--body"))
    if takes_password and words[index + 1] then guess(words[index + 1]) end
    if word == "-u" or word == "--user" then guess((words[index + 1] or ""):match ":(.*)" or "") end
    if PASSWORD_SETTERS[word] and index < #words then guess(words[#words]) end
  end
  for line in (about_password and command.input or ""):gmatch "[^\n]+" do
    guess(line)
  end
end

---@param word string
---@return boolean
local function looks_like_password(word)
  local is_short_id = #word <= 12 and word:find "^[%da-f]+$" -- as of a commit or a container
  if is_short_id or word:find "^%$" then return false end
  if has_random_part(word) then return true end
  if #word < SHORTEST_MIXED or word:find "%.%a%w*$" then return false end
  for part in word:gmatch "%w+" do
    if #part >= SHORTEST_MIXED and part:find "%a" and part:find "%d" then return true end
  end
  return word:find "%a[!#$&]" ~= nil and not word:find "&&"
end

---@param commands luahook.Command[]
---@return string text The programs, places, files and resources of the call, each with a slash after it.
local function names_in_call(commands)
  local names = {}
  for _, command in ipairs(commands) do
    table.insert(names, command.program or "")
    for index, word in ipairs(command.words) do
      local value = PLACE_OPTIONS[word] and command.words[index + 1] or ""
      if value:find "^[%w_.-]+$" and not has_random_part(value) then table.insert(names, value) end
    end
  end
  -- A mistake in the user's description of a program must not cost the record.
  local is_known, effects = pcall(hook.effects)
  for _, effect in ipairs(is_known and effects or {}) do
    table.insert(names, effect.path or effect.resource or "")
  end
  return table.concat(names, "/\n") .. "/"
end

---A word that names something of the call is no guess. Hiding it would turn an exception for one file into one for all.
---@param call string A command, a path or an address.
---@return string[] words
return function(call)
  local commands, by_place, by_look = hook.shell.parse(call) or {}, {}, {}
  ---@param word string
  local function guess(word)
    local is_something_else = word:find "^[-/~$]" or word:find "^%.+/" or word:find "\0"
    if not is_trivial(word) and not is_something_else then table.insert(by_place, word) end
  end
  guess_after_names(call, guess)
  for _, command in ipairs(commands) do
    guess_in_command(command, guess)
  end
  for word in call:gsub("&([%w_]+=)", " %1"):gmatch "[^%s\"'`\\/,=:;()<>|{}]+" do
    if looks_like_password(word) then table.insert(by_look, word) end
  end
  if not by_place[1] and not by_look[1] then return {} end

  local names = names_in_call(commands)
  by_place = lists.filter(by_place, function(word) return not names:find("/" .. word .. "/", 1, true) end)
  by_look = lists.filter(by_look, function(word) return not names:find(word, 1, true) end)
  return lists.keys(lists.set(lists.extend(by_place, by_look)))
end
