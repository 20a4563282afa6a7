-- What cp, mv, ln and their kin read and write.
local is_secret = require("luahook.guard.topics.secrets").is_secret

---@param path string
---@return string
local function name_of(path) return ("/" .. path):gsub("%f[/]/+$", ""):match "^.*/(.*)" or "" end

---A secret stays as hidden as it was under another secret's name beside it, and a .env file anywhere in the project.
---@param source string
---@param copied string
local function stays_hidden(source, copied)
  if not (is_secret(source) and is_secret(copied)) or copied:find("\0", 1, true) then return false end
  if source:match "^.*/" == copied:match "^.*/" then return true end
  local hook = require "luahook"
  return name_of(source):find "^%.env" and hook.path.inside(hook.project, copied)
end

---@param command luahook.Command
---@param call luahook.guard.Call
local function copy(command, call)
  local sources = table.move(command.operands, 1, #command.operands, 1, {})
  local folder = command.program ~= "rsync" and command:value("-t", "--target-directory")
  local target = folder or sources[2] and table.remove(sources)
  if not target then return end
  call:touch(command, "write", target)
  for _, source in ipairs(sources) do
    local inside = target .. "/" .. name_of(source)
    local into_folder = folder or sources[2] or target:find "/$" or target:find "^%.%.?$"
    local copied = command:path(into_folder and inside or target)
    if target:find ":" or not stays_hidden(command:path(source), copied) then call:touch(command, "read", source) end
    if command.program == "mv" then call:touch(command, "write", source, true) end
    local copies_content = source:find "/%.$" or command.program == "rsync" and source:find "/$"
    call:touch(command, "write", copies_content and target or inside, true)
  end
end

---@type luahook.guard.Topic
return { inspect = copy }
