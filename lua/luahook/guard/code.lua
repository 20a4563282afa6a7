-- The rules for code that cannot be judged: a download that is run at once, text that a shell gets only at run time,
-- and text that cannot be read. Inside a script that luahook has followed, only a download is worth a question.

---@class (private) luahook.guard.Downloads
---@field commands table<luahook.Command, luahook.Command|false> The download that a command's output comes from.
---@field files table<string, integer> The position of the effect that saves a download, by its path.

---The download behind anything that went into a command. Each answer is kept, for long pipelines.
---@param known table<luahook.Command, luahook.Command|false>
---@param command luahook.Command?
---@return luahook.Command?
local function download_behind(known, command)
  if command and known[command] == nil then
    known[command] = false
    local found = download_behind(known, command.feeder)
    for _, source in pairs(command.sources or {}) do
      found = found or download_behind(known, source)
    end
    known[command] = found or false
  end
  return known[command] or nil
end

---@param call luahook.guard.Call
---@return luahook.guard.Downloads
local function find_downloads(call)
  local found = { commands = {}, files = {} }
  for _, effect in ipairs(call.effects) do
    local fetches = effect.kind == "read" or effect.kind == "send"
    if fetches and effect.command and (effect.resource or ""):find "^network:" then
      found.commands[effect.command] = effect.command
    end
  end
  for position, effect in ipairs(call.effects) do
    local saves = effect.kind == "write"
      and effect.path
      and (effect.how == "download" or found.commands[effect.command])
    if saves then found.files[effect.path] = found.files[effect.path] or position end
  end
  return found
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
---@return luahook.Command? download The command that fetches what the effect runs.
local function download_run_by(call, effect)
  local command = effect.command
  if effect.kind == "run" and effect.path then
    local saved_at = effect.how ~= "program" and call:part(find_downloads).files[effect.path]
    return saved_at and saved_at < call.position and call.effects[saved_at].command or nil
  end
  if effect.unseen then return download_behind(call:part(find_downloads).commands, command) end
  local name_comes_from = command and not command.program and command.sources and command.sources[1]
  return name_comes_from and download_behind(call:part(find_downloads).commands, name_comes_from) or nil
end

---@param call luahook.guard.Call
---@param effect luahook.Effect
return function(call, effect)
  local how, command, download = effect.how, effect.command, download_run_by(call, effect)
  if how == "transport" then
    call:report("git-ssh-program", effect.resource:match "/(.*)")
  elseif download then
    -- An exception names the download. One for `sh` would cover every address.
    call:add(call:finding("download-run", nil, nil, download))
  elseif effect.kind ~= "unknown" or effect.script then
    return
  elseif how == "syntax" then
    call:report("unparsed-text", effect.word and "text for " .. effect.word or effect.reason)
  elseif how == "text" and command and command.unseen then
    local source = command.sources and command.sources[1]
    if not require "luahook.describe.shell_setup"(source) then call:report("unseen-text") end
  end
end
