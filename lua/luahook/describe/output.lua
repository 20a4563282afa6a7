-- What becomes of lines of `NAME=value` on their way through a pipeline, as far as the usual filters go. This is kept
-- apart from the filters' descriptions because it is needed only when a call reads a secret.
local among = require "luahook.among"

---Where the values go: to the terminal, nowhere, into a variable or a word, over the network, or to a file or a program
---of which nothing is known here.
---@alias luahook.Fate "shown"|"hidden"|"captured"|"sent"|"passed"

---@class luahook.Output
---@field fate luahook.Fate
---@field is_search boolean The command itself prints only the lines that match a pattern.
---@field searches string[][] For each search on the way, the plain texts of which a line must hold one.

local MOST_STAGES <const> = 16

local COUNTERS <const> = " wc md5sum sha1sum sha256sum shasum md5 cksum "
local FILTERS <const> = " cat head tail sort uniq tee nl tac less more column base64 tr xxd od rev fold echo printf \z
  xargs sed awk cut grep egrep fgrep rg jq "
local SENDERS <const> = " curl wget nc ncat netcat socat http https xh mail sendmail "
local SEARCHES <const> = " grep egrep fgrep rg "

local WIDENING <const> =
  { "-v", "--invert-match", "-A", "-B", "-C", "--context", "--after-context", "--before-context" }
local QUIET <const> = { "-q", "-c", "-l", "--quiet", "--count", "--files-with-matches" }

---@param command luahook.Command
---@return boolean
local function shows_only_names(command)
  local program, script = command.program, command.operands[1] or ""
  if program == "cut" then
    local takes_first = command:value("-d", "--delimiter") == "=" and command:value("-f", "--fields") == "1"
    return takes_first and not command:flag "--complement"
  elseif program == "awk" then
    return command:value "-F" == "=" and script:gsub("^/[^/]*/", ""):find "^%s*{%s*print%s+%$1%s*;?%s*}%s*$" ~= nil
  elseif program == "sed" then
    return #command.words == #command.operands + 1 and script:find "^s/=%.[*+]%$?/[^/&\\]*/g?$" ~= nil
  elseif among(program, SEARCHES) then
    local class = command:flag("-o", "--only-matching") and script:match "^%^%[([^]]+)%]\\?[*+]=?$" or ""
    return class:find "^%^#?=#?$" ~= nil or class:find "^[%w_-]+$" ~= nil or command:flag(table.unpack(QUIET))
  end
  return among(program, COUNTERS)
end

---As in `export $(cat .env)`.
---@param command luahook.Command
---@return boolean
local function sets_variables(command)
  return command.program == "export" or command.program == "env" and command.operands[2] ~= nil
end

---The texts that a search looks for. Nil unless its patterns are plain alternatives, such as `^(PORT|HOST)=`.
---@param command luahook.Command
---@return string[]?
local function searched_texts(command)
  if not among(command.program, SEARCHES) or command:flag("-f", "--file", "-z", table.unpack(WIDENING)) then
    return nil
  end
  for _, word in ipairs(command.words) do
    if word:find "^%-%a*%d" then return nil end
  end
  local patterns, texts = command:values("-e", "--regexp"), {}
  for _, pattern in ipairs(patterns[1] and patterns or { command.operands[1] }) do
    pattern = pattern:gsub("\\([()|])", "%1"):gsub("^%^", "")
    local group, ending = pattern:match "^%((.*)%)(=?)$"
    for alternative in ((group or pattern) .. "|"):gmatch "(.-)|" do
      local text = alternative:match "^%^?([%w_-]+=?)$"
      if not text then return nil end
      table.insert(texts, text .. (ending or ""))
    end
  end
  return texts
end

---@param command luahook.Command
---@return boolean
local function writes_output_to_file(command)
  for _, redirect in ipairs(command.redirects) do
    local is_output = redirect.operator:find "^&?>[>|]?$" and (redirect.descriptor or "1") == "1"
    if is_output then return redirect.writes or redirect.target == "/dev/null" end
  end
  return false
end

---@param command luahook.Command
---@param searches string[][] Gets those on the way.
---@return luahook.Fate
local function fate_of(command, searches)
  local is_captured = false
  for stage = 1, MOST_STAGES do
    if shows_only_names(command) or stage > 1 and sets_variables(command) then return "hidden" end
    searches[#searches + 1] = searched_texts(command)
    if stage > 1 and not is_captured and among(command.program, SENDERS) then return "sent" end
    local is_filter = stage == 1 or among(command.program, FILTERS)
    if not is_filter or writes_output_to_file(command) then return is_captured and "captured" or "passed" end
    is_captured = is_captured or command.captured == true
    local reader = command.reader
    if not reader or command.program == "tee" then break end
    command = reader
  end
  return command.captured and "captured" or "shown"
end

---Follows the lines that `command` takes in or prints.
---@param command luahook.Command
---@return luahook.Output
return function(command)
  local searches = {}
  return { fate = fate_of(command, searches), searches = searches, is_search = among(command.program, SEARCHES) }
end
