local MAKES_FILE <const> = { "-e", "-c", "-s", "--encrypt", "--symmetric", "--sign", "--dearmor" }

---Without -o, the result is put beside the input. Given no command, gpg decrypts in that way too.
---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local file = call.arguments[1]
  if not file or command:flag("-o", "--output") then return end
  if command:flag(table.unpack(MAKES_FILE)) then
    call:add(command:flag("-a", "--armor") and "write {}.asc" or "write {}.gpg", file)
  elseif #command.words == 2 then
    call:add("write", (file:gsub("%.%a+$", "")))
  end
end

return {
  names = "gpg gpg2",
  options = [[-a -d -e -c -s -q -r= -u= --armor --decrypt --encrypt --symmetric --sign --verify --import --export
    --batch --yes --quiet --recipient= --dearmor]],
  effects = "change system:keyring",
  operands = "read if-path",
  when = {
    ["-k -K --list-keys --list-secret-keys --fingerprint"] = { instead = "read system:keyring" },
    ["-o= --output="] = "write:replace or-stdout",
    ["--export-secret-keys --export-secret-subkeys"] = "read secret:gpg-keys",
    ["--delete-secret-keys --delete-secret-and-public-key"] = "destroy system:gpg-keys",
  },
  inspect = inspect,
}
