---With these a private key is not printed, unless -text is given too.
local KEEPS_KEY <const> = { "-out", "-noout", "-pubout" }
local PRINTS_INPUT <const> = " rsa ec pkey pkcs8 pkcs12 base64 enc "

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local subcommand = call.arguments[1] or ""
  local shows = command:flag "-text" or not command:flag(table.unpack(KEEPS_KEY))
  local prints = shows and PRINTS_INPUT:find(" " .. subcommand .. " ", 1, true)
  for _, file in ipairs(command:values "-in") do
    call:add(prints and "read" or "read:use", file)
  end
  local makes_key = subcommand == "req" and command:flag("-new", "-newkey") and not command:flag("-key", "-keyout")
  if makes_key then call:add "write:replace ./privkey.pem" end
  if subcommand == "rehash" or subcommand == "ca" then
    call:unknown("writes files that are not described", subcommand)
  end
  if subcommand:find "^s_" then call:add "send network:*" end
  for index = 2, #call.arguments do
    call:add("read:names if-path", call.arguments[index])
  end
end

return {
  syntax = "single-dash",
  options = [[-in= -hex -base64 -text -noout -pubout -pubin -x509 -new -nodes -d -e -a -A -sha* -md5 -dates -subject
    -issuer -fingerprint -modulus -days= -subj= -newkey= -addext= -algorithm= -pkeyopt= -inform= -outform= -connect=
    -servername=]],
  when = { ["-out= -keyout="] = "write:replace", ["-key= -inkey= -CA= -CAkey= -CAfile= -signkey="] = "read:use" },
  inspect = inspect,
}
