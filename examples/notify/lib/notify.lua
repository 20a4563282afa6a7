-- Shows a desktop notification: through a program where there is a desktop for it, else through the terminal.
local hook = require "luahook"

local APPLESCRIPT = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"

---@param message string
---@return string means What shows it.
---@return string? sequence For the terminal.
return function(message)
  -- `clip` spells out control characters, so no text can end the terminal's sequence early.
  local title, body = "Agent in " .. hook.clip(hook.project:match "[^/]*$", 40), hook.clip(message, 200)
  local desktop = os.getenv "DISPLAY" or os.getenv "WAYLAND_DISPLAY"
  if not os.getenv "SSH_CONNECTION" then
    if desktop and hook.spawn { "notify-send", "--", title, body } then return "notify-send" end
    if hook.spawn { "osascript", "-e", APPLESCRIPT, title, body } then return "osascript" end
  end
  return "your terminal, as it found no desktop with notify-send or osascript", ("\27]9;%s: %s\7"):format(title, body)
end
