-- Deleting whole folders. The project's own subfolders and temporary folders may go.

---@param command luahook.Command
local function is_recursive(command)
  return command:flag("-r", "-R", "--recursive") or command.program:find "^rimraf" or command.program == "del-cli"
end

---Without -r, a bare `*` still empties a folder. That is the project's own business only inside it.
---@param command luahook.Command
---@param call luahook.guard.Call
local function judge_emptied(command, call)
  for _, word in ipairs(command.operands) do
    local place = command.globs[word]
      and ("/" .. word):find "/%*$"
      and require("luahook.guard.places").of(command, word)
    if place and (place.kind == "vital" or place.kind == "outside") then call:check("deletion", "delete", place) end
  end
end

---@param command luahook.Command
---@return string? folder The missing one.
local function wipes_after_failed_cd(command)
  if not (command.fallback_folder and command.folder and is_recursive(command)) then return nil end
  if require("luahook").fs.stat(command.folder) then return nil end
  for _, word in ipairs(command.operands) do
    local kind = require("luahook.guard.places").of(command, word, command.fallback_folder).kind
    if kind == "project" or kind == "vital" then return command.folder end
  end
end

---@param kinds table<string, true>
---@return fun(place: luahook.guard.Place): string?
local function where(kinds)
  return function(place) return kinds[place.kind] and place.path or nil end
end

---@type luahook.guard.Topic
return {
  inspect = function(command, call)
    local recursive = is_recursive(command)
    local all_found = command.sources and require("luahook.guard.found").given_to(command, call, not recursive)
    if not recursive and command.globs then judge_emptied(command, call) end
    for _, word in ipairs(recursive and command.operands or {}) do
      if word ~= "" and not (all_found and word == "\0") then
        call:check("deletion", "delete", require("luahook.guard.places").of(command, word))
      end
    end
  end,
  {
    id = "delete-project",
    verdict = "deny",
    reason = "this would delete the project, its history, the home folder or part of the system. Name the subfolders"
      .. " that should go.",
    delete = where { project = true, vital = true },
  },
  {
    id = "delete-outside",
    verdict = "ask",
    reason = "this deletes a folder outside the project. Keep to the project or a temporary folder, or let the user"
      .. " decide.",
    delete = where { outside = true },
  },
  {
    id = "delete-unknown",
    verdict = "ask",
    reason = "what this deletes is only known at run time. List it first, then delete it by its path.",
    delete = where { unknown = true },
  },
  {
    id = "delete-after-cd",
    verdict = "ask",
    reason = "this folder does not exist. If cd fails, rm empties the current one. Join the two with &&.",
    command = wipes_after_failed_cd,
  },
  {
    id = "delete-sweep",
    verdict = "ask",
    reason = "this deletes whatever matches in the whole project, .git included. Start in a subfolder, or list the"
      .. " matches first and delete them by name.",
    delete = where { sweep = true },
  },
}
