local web = require "luahook.describe.web"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local sends = command:flag("--post-data", "--post-file", "--body-data", "--body-file")
  local method = (command:value "--method" or sends and "POST" or "GET"):upper()
  local folder = command:value("-P", "--directory-prefix") or "."
  for _, address in ipairs(call.arguments) do
    web.request(call, address, method)
    if command:flag("-r", "-m", "--recursive", "--mirror") then
      call:add("write:download partial", folder)
    elseif not command:flag("-O", "--output-document", "--spider") then
      call:add("write:download", folder .. "/" .. web.name_of(address))
    end
  end
end

return {
  syntax = "abbreviates",
  options = [[-q -v -c -N -S -r -m -n= -P= -T= -t= -U= -l= --quiet --verbose --no-verbose --continue --timestamping
    --server-response --spider --recursive --mirror --no-parent --no-clobber --no-check-certificate --show-progress
    --directory-prefix= --timeout= --tries= --user-agent= --header= --method= --post-data= --body-data= --user=
    --password= --progress=]],
  when = {
    ["-O= --output-document="] = "write:download or-stdout",
    ["-o= --output-file="] = "write:replace",
    ["--post-file= --body-file="] = "read:copy",
    ["-i= --input-file="] = "read:copy, unknown:word",
  },
  inspect = inspect,
}
