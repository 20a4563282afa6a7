local storage = require "luahook.describe.storage"

---@param transfer luahook.describe.Transfer
---@return table
local function transfers(transfer)
  return { inspect = function(command, call) storage.transfer(command, call, call.arguments, transfer) end }
end

---Unlike the clouds' own tools, it takes paths of this machine here too.
---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_removal(command, call)
  local target = call.arguments[1]
  if target and not target:find "^[^/]*[:\0]" then return call:add("delete recursive", target) end
  storage.remove(command, call, call.arguments)
end

return {
  options = [[-c -L -P -q -R -u -v --bwlimit= --checkers= --checksum --create-empty-src-dirs --delete-* --exclude=
    --fast-list --filter= --ignore-* --include= --links --log-level= --max-*= --min-*= --progress --quiet --recursive
    --rmdirs --size-only --stats= --transfers= --update --verbose]],
  inert = "-n --dry-run -h --help",
  when = { ["--config= --exclude-from= --files-from= --filter-from="] = "read:use", ["--log-file="] = "write:append" },
  subcommands = {
    copy = transfers { recursive = true, contents = true },
    copyto = transfers {},
    move = transfers { recursive = true, contents = true, moves = true },
    moveto = transfers { moves = true },
    ["sync bisync"] = transfers { recursive = true, contents = true, mirrors = true },
    ["delete deletefile purge cleanup dedupe"] = { inspect = inspect_removal },
    ["ls lsd lsl lsf lsjson tree size check about listremotes version"] = {
      effects = "read cloud:*",
      operands = "text",
    },
    cat = { effects = "read cloud:*", operands = "read recursive if-path" },
    ["mkdir rmdir rmdirs touch"] = { effects = "change cloud:*", operands = "unknown:operand" },
    config = { subcommands = { ["show dump"] = { effects = "read secret:rclone", operands = "text" } } },
  },
}
