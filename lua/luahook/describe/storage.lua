-- Copies between this machine and a store of objects, for aws, gcloud, gsutil, azcopy and rclone.

---@class luahook.describe.storage
local storage = {}

---@class luahook.describe.Transfer
---@field recursive boolean?
---@field contents boolean? What a source holds is copied into the target, and not the source itself.
---@field moves boolean?
---@field mirrors boolean? What the source lacks is deleted from the target.

---@param word string
---@return string? name Such as "s3/bucket/key" for s3://bucket/key, or nil for a path of this machine.
local function remote_name(word)
  local store, path = word:match "^(:?[%w_][%w_ .,=@-]*):/*(.*)"
  return store and store .. "/" .. path
end

---Adds an effect on a word that is either an address in a store or a path.
---@param call luahook.Inspection
---@param word string
---@param on_remote string A kind.
---@param on_path string A phrase.
---@param fields table?
local function add(call, word, on_remote, on_path, fields)
  local name = remote_name(word)
  if name then return call:add(on_remote .. " cloud:{}", name) end
  call:add(on_path, word, fields)
end

---@param command luahook.Command
---@param call luahook.Inspection
---@param operands string[] The sources, and then the target.
---@param transfer luahook.describe.Transfer
function storage.transfer(command, call, operands, transfer)
  local target, extent = operands[#operands], transfer.recursive and " recursive" or ""
  for index = 1, #operands - 1 do
    local source, file = operands[index], target
    add(call, source, "read", (target == "-" and "read" or "read:copy") .. extent)
    if transfer.moves then add(call, source, "change", "delete:move" .. extent) end
    local is_folder = target:find "/$" or target:find "^%.%.?$" or #operands > 2
    if is_folder and not transfer.contents and not remote_name(target) then
      file = target .. "/" .. source:gsub("/+$", ""):gsub("^.*[/:]", "")
    end
    add(call, file, "send", transfer.recursive and "write:download partial" or "write:download or-stdout")
  end
  if not transfer.mirrors or #operands < 2 then return end
  local from = not remote_name(operands[1]) and command:path(operands[1]) or nil
  -- A word that is known only at run time is most likely an address.
  if target:find "^%z" then return call:add "destroy cloud:*" end
  add(call, target, "destroy", "delete:mirror partial", { from = from })
end

---@param _ luahook.Command
---@param call luahook.Inspection
---@param operands string[]
function storage.remove(_, call, operands)
  for _, operand in ipairs(operands) do
    if remote_name(operand) then call:add("destroy cloud:{}", remote_name(operand)) end
  end
  if not remote_name(operands[1] or "") then call:add "destroy cloud:*" end
end

---@param moves boolean
---@return luahook.describe.Handler
local function copies(moves)
  return function(command, call, operands)
    storage.transfer(command, call, operands, { recursive = command:flag("-r", "-R", "--recursive"), moves = moves })
  end
end

storage.copy, storage.move = copies(false), copies(true)

---@param ... string The options that make it delete what the source lacks.
---@return luahook.describe.Handler
function storage.sync(...)
  local options = { ... }
  return function(command, call, operands)
    local mirrors = command:flag(table.unpack(options))
    storage.transfer(command, call, operands, { recursive = true, contents = true, mirrors = mirrors })
  end
end

return storage
