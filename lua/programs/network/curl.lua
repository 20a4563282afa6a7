local web = require "luahook.describe.web"

local DATA <const> = { "-d", "--data", "--data-ascii", "--data-binary", "--data-urlencode", "--json", "-F", "--form" }

---@param command luahook.Command
---@return string
local function method_of(command)
  local given = command:value("-X", "--request")
  if given then return given:upper() end
  local sends = command:flag(table.unpack(DATA)) or command:flag("--data-raw", "--form-string", "-T", "--upload-file")
  return sends and "POST" or "GET"
end

---@param command luahook.Command
---@param call luahook.Inspection
local function add_sent_files(command, call)
  local values = command:values("-H", "--header", "--url-query", table.unpack(DATA))
  for _, value in ipairs(values) do
    local file = value:match "^[%w_-]*@([^;]+)" or value:match "^[^=]*=[@<]([^;]+)"
    if file then call:add("read:copy", file) end
  end
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  add_sent_files(command, call)
  local format = command:value("-w", "--write-out") or ""
  if format:find "^@." then call:add("read", format:sub(2)) end
  for file in format:gmatch "%%output{>?>?([^}]*)}" do
    call:add("write", file)
  end
  local folder = command:value "--output-dir"
  for _, file in ipairs(command:values("-o", "--output")) do
    call:add("write:download or-stdout", folder and folder .. "/" .. file or file)
  end
  local addresses = table.move(call.arguments, 1, #call.arguments, 1, {})
  table.move(command:values "--url", 1, #command:values "--url", #addresses + 1, addresses)
  for _, address in ipairs(addresses) do
    web.request(call, address, method_of(command))
    web.send_queries(call, address, command:values("--data-raw", table.unpack(DATA)))
    if command:flag("-O", "--remote-name") then
      call:add("write:download", (folder or ".") .. "/" .. web.name_of(address))
    end
  end
end

return {
  options = table.concat(DATA, "= ")
    .. [[= -s -S -f -L -i -I -k -v -g -G -N -O -q -4 -6 -# -X= -H= -A= -e= -m= -o= -r= -u= -w= -x= -C= --silent
    --show-error --fail --fail-with-body --location --include --head --insecure --verbose --globoff --get
    --no-buffer --remote-name --compressed --progress-bar --no-progress-meter --create-dirs --http* --tlsv* --proto=
    --request= --header= --user-agent= --referer= --max-time= --connect-timeout= --max-redirs= --retry= --retry-delay=
    --retry-max-time= --retry-all-errors --retry-connrefused
    --output= --output-dir= --range= --user= --write-out= --proxy= --noproxy= --resolve= --url= --url-query=
    --data-raw= --form-string= --limit-rate= --oauth2-bearer=]],
  when = {
    ["-T= --upload-file="] = "read:copy",
    ["-D= --dump-header= -c= --cookie-jar= --trace= --trace-ascii= --stderr="] = "write:replace or-stdout",
    ["-b= --cookie="] = "read:use if-path",
    ["-E= --cert= --key= --cacert= --netrc-file="] = "read:use",
    ["-K= --config="] = "read:use, unknown:text",
  },
  inspect = inspect,
}
