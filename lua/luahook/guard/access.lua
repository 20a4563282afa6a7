-- Which files a command reads and writes. Most Bash calls load this, so the rarer programs are in transfers.lua.
local among = require "luahook.guard.among"

---These show what is in their operands, or pass it on.
local READERS = " cat tac nl head tail less more most bat batcat view od xxd hexdump hd strings base64 base32 cut sort"
  .. " uniq paste join rev fold fmt column expand pr comm diff sdiff colordiff iconv zcat source . vi vim nvim nano"
  .. " emacs ed ex code open dotenv gpg "

---The first operand of these is a pattern or a program, unless an option gave one.
local SEARCHERS = " grep egrep fgrep zgrep rg ag ack "
local FILTERS = " sed gsed awk gawk mawk nawk jq yq perl ruby "

local WRITERS = " rm grm rmdir unlink rimraf trash shred truncate touch tee sponge patch chmod chown chgrp chattr vi vim"
  .. " nvim nano emacs ed ex "

local TRANSFERS = " cp mv ln install rsync scp dd curl wget tar zip unzip 7z gzip sort openssl "
local GIT_TRANSFERS = " show cat-file diff blame rm mv "

---@param command luahook.Command
---@param call luahook.guard.Call
---@param question "read"|"write"
---@param word string
---@param whole? boolean
local function touch(command, call, question, word, whole)
  call:touch(question, command:path(word), whole)
  if command.globs and command.globs[word] or word == "\0" and command.sources then
    for _, path in ipairs(require "luahook.guard.candidates"(command, word)) do
      call:touch(question, path, whole)
    end
  end
end

---@param command luahook.Command
---@param call luahook.guard.Call
---@param question "read"|"write"
local function touch_operands(command, call, question)
  for _, word in ipairs(command.operands) do
    touch(command, call, question, word, true)
  end
end

---An option that is not known may shift the pattern into the files, so `object.key` counts only if it exists.
---Searching `*` is like searching the folder.
---@param command luahook.Command
---@param word string
local function is_file_name(command, word)
  if word == "*" then return false end
  local doubtful = not word:find "[/\0*]" and (word:find ".%.key$" or word:find ".%.env$")
  return not doubtful or require("luahook").fs.stat((command:path(word):gsub("\0", "?")))
end

---The operands after the pattern or program, unless an option gave that.
---@param command luahook.Command
---@param call luahook.guard.Call
---@param question "read"|"write"
local function touch_files(command, call, question)
  local given = command:value("-e", "-f", "--regexp", "--expression", "--file", "--from-file")
    or command.program == "perl" and command:value "-E"
  for index = given and 1 or 2, #command.operands do
    local word = command.operands[index]
    if is_file_name(command, word) then touch(command, call, question, word, true) end
  end
end

---@param command luahook.Command
---@param call luahook.guard.Call
local function search(command, call)
  if command:flag("-q", "-l", "-c", "--quiet", "--files-with-matches", "--count", "--files") then return end
  touch_files(command, call, "read")
  for _, glob in ipairs(command:values("--include", "-g", "--glob")) do
    call:filter_by(glob)
  end
end

---@param command luahook.Command
---@param call luahook.guard.Call
return function(command, call)
  for _, redirect in ipairs(command.redirects) do
    if redirect.reads then touch(command, call, "read", redirect.target) end
    if redirect.writes then touch(command, call, "write", redirect.target) end
  end
  local program = command.program
  if among(program, READERS) then touch_operands(command, call, "read") end
  if among(program, WRITERS) then touch_operands(command, call, "write") end
  if among(program, SEARCHERS) then search(command, call) end
  if among(program, FILTERS) then
    touch_files(command, call, command:flag("-i", "--in-place", "--inplace") and "write" or "read")
  end
  if
    among(program, TRANSFERS)
    or program == "git" and command.operands[2] and among(command.operands[1], GIT_TRANSFERS)
  then
    require("luahook.guard.transfers")(command, function(...) touch(command, call, ...) end)
  end
end
