---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect_shell(_, call)
  local text = " " .. table.concat(call.arguments, " ")
  local package = text:match "[ ;&]pm +clear.- ([%w_]+%.[%w_.]+)" or text:match "[ ;&]pm +uninstall.- ([%w_]+%.[%w_.]+)"
  if package then call:add("destroy device:app/{}", package) end
  local wipes = text:find "%-%-wipe_data" or text:find "MASTER_CLEAR" or text:find "FACTORY_RESET"
  if wipes then call:add "destroy device:data" end
end

return {
  options = "-d -e -H= -P= -s= -t=",
  variables = "ANDROID_SERIAL",
  subcommands = {
    ["shell exec-out"] = { wraps = "text", remote = "host", effects = "run device:shell", inspect = inspect_shell },
    uninstall = { operands = "destroy device:app/{}", when = { ["-k"] = { operands = "change device:app/{}" } } },
    ["install install-multiple"] = { options = "-d -g -r -t", effects = "change device:apps", operands = "read:use" },
    push = { operands = { rest = "read:copy recursive", last = "send device:{}" } },
    pull = { operands = { first = "read device:{}", rest = "write:download partial" }, default = "." },
    ["devices logcat version get-* wait-for-*"] = { syntax = "any-words", effects = "read device:*" },
    ["connect disconnect forward reverse reboot root start-server kill-server"] = {
      syntax = "any-words",
      effects = "change device:*",
    },
  },
}
