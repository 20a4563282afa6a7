-- What is read and written by programs that pack, send or fetch files.
local among = require "luahook.guard.among"

---@type table<string, fun(command: luahook.Command, call: luahook.guard.Call)>
local programs = {}

function programs.dd(command, call)
  for _, operand in ipairs(command.operands) do
    local side, file = operand:match "^([io])f=(.+)"
    if side then call:touch(command, side == "i" and "read" or "write", file) end
  end
end

function programs.ddrescue(command, call) call:touch_all(command, "write", command.operands, 2) end

---Notes the files that a download goes to: those that are named, and those that take their name from an address.
---@param command luahook.Command
---@param call luahook.guard.Call
---@param files string[]
---@param keeps_name boolean
local function note_download(command, call, files, keeps_name)
  for _, address in ipairs(keeps_name and command.operands or {}) do
    files[#files + 1] = address:match "^[^?#]*/([^?#]+)"
  end
  for _, redirect in ipairs(command.redirects) do
    if redirect.writes then files[#files + 1] = redirect.target end
  end
  for _, file in ipairs(files) do
    call.downloads = call.downloads or {}
    call.downloads[command:path(file)] = true
  end
end

function programs.curl(command, call)
  note_download(command, call, command:values("-o", "--output"), command:flag("-O", "--remote-name"))
  call:touch_all(command, "write", command:values("-o", "--output"))
  call:touch_all(command, "read", command:values("-T", "--upload-file"))
  local sent = command:values("-d", "-F", "--data", "--data-binary", "--data-urlencode", "--json", "--form")
  for _, data in ipairs(sent) do
    local file = data:match "^[%w_-]*@([^;]+)" or data:match "^[^=]*=[@<]([^;]+)"
    if file then call:touch(command, "read", file) end
  end
  for _, address in ipairs(command.operands) do
    if address:find "^file://" then call:touch(command, "read", address:sub(#"file://" + 1)) end
  end
end

function programs.wget(command, call)
  note_download(command, call, command:values("-O", "--output-document"), not command:flag("-O", "--output-document"))
  call:touch_all(command, "write", command:values("-O", "-P", "--output-document", "--directory-prefix"))
  call:touch_all(command, "read", command:values("--post-file", "--body-file"))
end

function programs.tar(command, call)
  local old_style = (command.words[2] or ""):match "^%a+$" or ""
  if command:flag("-x", "--extract") or old_style:find "x" then
    call:touch_all(command, "write", command:values("-C", "--directory"))
  elseif not command:flag("-t", "--list") then
    call:touch_all(command, "read", command.operands)
    call:touch_all(command, "write", command:values("-f", "--file"))
  end
end

function programs.zip(command, call) call:touch_all(command, "read", command.operands, 2) end
programs["7z"] = programs.zip

function programs.unzip(command, call) call:touch_all(command, "write", command:values "-d") end

function programs.gzip(command, call)
  local question = command:flag("-c", "--stdout") and "read" or "write"
  call:touch_all(command, question, command.operands)
end

function programs.xargs(command, call) call:touch_all(command, "read", command:values("-a", "--arg-file")) end

function programs.gh(command, call)
  if command.operands[1] == "gist" then call:touch_all(command, "read", command.operands, 3) end
end

function programs.sort(command, call) call:touch_all(command, "write", command:values("-o", "--output")) end

function programs.openssl(command, call)
  local shows_secret = command:flag "-text" or not (command:flag("-out", "-noout", "-pubout"))
  local prints_input = among(command.operands[1], " rsa ec pkey pkcs8 base64 enc ")
  if shows_secret and prints_input then call:touch_all(command, "read", command:values "-in") end
end

---@type luahook.guard.Topic
return {
  inspect = function(command, call)
    local inspect = programs[command.program]
    if inspect then inspect(command, call) end
  end,
}
