-- Which revisions the grant `git` reaches: the history of branches, tags and HEAD.
-- A stash, or a tool's own refs, can hold files that were never tracked.

local command = require "luahook.git.command"

---@param root string
---@param ref string A revision or a range.
---@return boolean
return function(root, ref)
  if ref:find "^%-" then return false end
  local named = command.run(root, { "rev-parse", "--revs-only", ref, "--" })
  if not named or named == "" then return false end
  local arguments = { "rev-list", "--max-count=1" }
  for object in named:gmatch "%x+" do
    arguments[#arguments + 1] = object .. "^{commit}"
  end
  local history = { "--not", "--branches", "--tags", "--remotes", "HEAD", "--" }
  table.move(history, 1, #history, #arguments + 1, arguments)
  return command.run(root, arguments) == ""
end
