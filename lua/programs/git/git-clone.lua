local git = require "luahook.describe.git"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local source = call.arguments[1]
  if not source then return end
  git.note_transport(command, call)
  call:add(source:find ":" and "read network:git" or "read:copy recursive", source)
  call:add("write:create recursive", call.arguments[2] or source:gsub("/+$", ""):gsub("%.git$", ""):match "[^/:]*$")
end

return {
  syntax = git.SYNTAX,
  options = [[-l -s -q -v -n -j= -o= -b= --local --shared --quiet --verbose --progress --checkout --bare --mirror
    --sparse --filter= --origin= --branch= --depth= --shallow-since= --single-branch --tags --recursive
    --recurse-submodules? --shallow-submodules --jobs= --hardlinks]],
  when = {
    ["-u= --upload-pack= --template="] = "run",
    ["-c= --config="] = "unknown:variable",
    ["--reference="] = "read:use",
    ["--separate-git-dir="] = "write:create recursive",
  },
  inspect = inspect,
}
