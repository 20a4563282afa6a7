-- Where a path in a container or on another machine lies.
local among = require "luahook.guard.among"

---Each path is held against each mount, so a longer command is not looked into.
local MOST_WORDS <const> = 200

---@param command luahook.Command
---@return luahook.Command? run The `docker run` that starts the container which `command` runs in.
local function starter_of(command)
  local parent = command.parent
  while parent and parent.remote and not among(parent.program, " ssh docker podman nerdctl kubectl oc ") do
    parent = parent.parent
  end
  if not parent or parent.remote or #parent.words > MOST_WORDS then return nil end
  local starts = among(parent.program, " docker podman nerdctl ") and parent.operands[1] == "run"
  return starts and not parent:flag("--mount", "--volumes-from", "--privileged") and parent or nil
end

---A new container holds nothing of value but what is mounted into it.
---@param run luahook.Command
---@param path string Absolute.
---@return string? kind
---@return string? host_path
local function in_new_container(run, path)
  local inside, host_path = require("luahook").path.inside, nil
  local spelt_out = run:path((path:gsub("/[^/]*[*?[].*", "/")))
  for _, volume in ipairs(run:values("-v", "--volume")) do
    local source, target = volume:match "^([^:]+):(/[^:\0]*)"
    if not source then return "outside" end
    local below = inside(run:path(target), path)
    if below and source:find "^[./]" and not host_path then
      host_path = source .. "/" .. below:gsub("^%*$", "")
    elseif below or inside(spelt_out, run:path(target)) then
      return "outside"
    end
  end
  return not host_path and "temporary" or nil, host_path
end

---Gives the kind of the place, or else the command and the word that lead to it on this machine.
---@param command luahook.Command
---@param word string
---@return string? kind
---@return luahook.Command? run
---@return string? host_path
return function(command, word)
  local run = word:find "^/[^\0]*$" and starter_of(command)
  if run then
    local kind, host_path = in_new_container(run, command:path(word))
    return kind, run, host_path
  end
  if word:find("..", 1, true) then return "outside" end
  if word:find "^/tmp/[^.*]" then return "temporary" end
  local relative = word:gsub("^%./", "")
  return relative:find "^%.?[%w_]" and "inside" or "outside"
end
