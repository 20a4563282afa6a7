-- Which files are read and written by programs that copy, pack, send or fetch them.
local among = require "luahook.guard.among"

---@alias luahook.guard.Touch fun(question: "read"|"write", word: string, whole: boolean?)

---@param touch luahook.guard.Touch
---@param question "read"|"write"
---@param words string[]
---@param first? integer
local function touch_all(touch, question, words, first)
  for index = first or 1, #words do
    touch(question, words[index], true)
  end
end

---@param path string
---@return string
local function name_of(path) return path:gsub("/+$", ""):match ".*/(.*)" or path end

---A secret that is copied to another secret's name on this machine stays as hidden as it was.
---@param command luahook.Command
---@param touch luahook.guard.Touch
local function copy(command, touch)
  local sources = table.move(command.operands, 1, #command.operands, 1, {})
  local folder = command.program ~= "rsync" and command:value("-t", "--target-directory")
  local target = folder or sources[2] and table.remove(sources)
  if not target then return end
  touch("write", target)
  local is_secret = require("luahook.guard.secrets")
  for _, source in ipairs(sources) do
    local inside = target .. "/" .. name_of(source)
    local into_folder = folder or sources[2] or target:find "/$" or target:find "^%.%.?$"
    local copied = command:path(into_folder and inside or target)
    if target:find(":", 1, true) or not (is_secret(copied) and is_secret(command:path(source))) then
      touch("read", source)
    end
    if command.program == "mv" then touch("write", source, true) end
    touch("write", inside, true)
  end
end

---@type table<string, fun(command: luahook.Command, touch: luahook.guard.Touch)>
local programs = { cp = copy, mv = copy, ln = copy, install = copy, rsync = copy, scp = copy }

function programs.dd(command, touch)
  for _, operand in ipairs(command.operands) do
    local side, file = operand:match "^([io])f=(.+)"
    if side then touch(side == "i" and "read" or "write", file) end
  end
end

function programs.curl(command, touch)
  touch_all(touch, "write", command:values("-o", "--output"))
  touch_all(touch, "read", command:values("-T", "--upload-file"))
  for _, data in ipairs(command:values("-d", "-F", "--data", "--data-binary", "--data-urlencode", "--json", "--form")) do
    local file = data:match "^[^@<]*[@<]([^;]+)"
    if file then touch("read", file) end
  end
  for _, address in ipairs(command.operands) do
    if address:find "^file://" then touch("read", address:sub(#"file://" + 1)) end
  end
end

function programs.wget(command, touch)
  touch_all(touch, "write", command:values("-O", "-P", "--output-document", "--directory-prefix"))
  touch_all(touch, "read", command:values("--post-file", "--body-file"))
end

function programs.tar(command, touch)
  local old_style = (command.words[2] or ""):match "^%a+$" or ""
  if command:flag("-x", "--extract") or old_style:find "x" then
    touch_all(touch, "write", command:values("-C", "--directory"))
  elseif not command:flag("-t", "--list") then
    touch_all(touch, "read", command.operands)
  end
end

function programs.zip(command, touch) touch_all(touch, "read", command.operands, 2) end
programs["7z"] = programs.zip

function programs.unzip(command, touch) touch_all(touch, "write", command:values "-d") end

function programs.gzip(command, touch) touch_all(touch, command:flag "-c" and "read" or "write", command.operands) end

function programs.sort(command, touch) touch_all(touch, "write", command:values("-o", "--output")) end

function programs.openssl(command, touch)
  local shows_secret = command:flag "-text" or not (command:flag("-out", "-noout", "-pubout"))
  local prints_input = among(command.operands[1], " rsa ec pkey pkcs8 base64 enc ")
  if shows_secret and prints_input then touch_all(touch, "read", command:values "-in") end
end

function programs.git(command, touch)
  local subcommand = command.operands[1]
  if subcommand == "rm" or subcommand == "mv" then
    if not command:flag("--cached", "-n", "--dry-run") then touch_all(touch, "write", command.operands, 2) end
  elseif not command:flag("--stat", "--name-only", "--name-status", "--quiet") then
    for index = 2, #command.operands do
      touch("read", command.operands[index]:match "^[^:]*:(.+)" or command.operands[index])
    end
  end
end

---@param command luahook.Command
---@param touch luahook.guard.Touch
return function(command, touch) programs[command.program](command, touch) end
