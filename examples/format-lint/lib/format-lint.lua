-- Checks one written file. It is called for each of a call's writes, and runs no command twice on the same files.
local hook = require "luahook"
local toolchain = hook.toolchain

-- After these writes, the file holds nothing that the agent wrote.
local NOT_EDITS = { permissions = true, create = true, discard = true, download = true }
local checked = {}

---@param tool luahook.Tool?
---@param path string
---@return string? findings
local function check(tool, path)
  local key = tool and tool.argv and table.concat(tool.argv, "\0") .. "\0" .. (tool.filter and path or tool.cwd)
  if not (tool and key) or checked[key] then return nil end
  checked[key] = true
  local outcome, output = toolchain.run(tool, path)
  if outcome == "timeout" then return ("%s took too long, so %s is unchecked."):format(tool.name, path) end
  local warns = output:find(path:match "[^/]*$" .. ":", 1, true) -- Clippy, for one, succeeds in spite of its warnings
  return (outcome == "failed" or warns) and ("%s reports:\n%s"):format(tool.name, output) or nil
end

---@param tool luahook.Tool?
---@return string
local function describe(tool)
  return tool and ("`%s`%s"):format(tool.name, tool.argv and "" or ", which is not installed") or "none found"
end

return function(_, effect)
  local path = hook.path.real(effect.path)
  if NOT_EDITS[effect.how] or (hook.fs.stat(path) or {}).type ~= "file" or not toolchain.is_source(path) then return end
  if hook.remaining() < 3 then return ("There was no time left to check %s."):format(path) end
  local formatter, linter = toolchain.formatter(path), toolchain.linter(path)
  if (formatter or linter) and hook.git.ignores(path, hook.project) then return end

  local before, notes = hook.fs.read(path), {}
  notes[#notes + 1] = check(formatter, path)
  notes[#notes + 1] = check(linter, path)
  if hook.fs.read(path) ~= before then notes[#notes + 1] = path .. " was formatted; read it before you edit it." end

  local ending = path:match "%.[^./]+$"
  local found = "format-lint, for %s files. Formatter: %s. Linter: %s."
  return {
    context = notes[1] and table.concat(notes, "\n"),
    systemMessage = ending and hook.once(found:format(hook.clip(ending, 20), describe(formatter), describe(linter))),
  }
end
