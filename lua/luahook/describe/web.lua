-- What the programs that fetch addresses have in common.

---@class luahook.describe.web
local web = {}

---@param address string
---@return string
function web.host_of(address) return (address:gsub("^%a[%w+.-]*://", ""):gsub("^[^/]*@", ""):match "^[^/?#]*") end

---@param address string
---@return string name The file that a download keeps the name of.
function web.name_of(address) return address:gsub("^%a[%w+.-]*://", ""):match "^[^?#]*/([^/?#]+)" or "index.html" end

---Reports a request. With a method other than GET, it changes something on the other side.
---@param call luahook.Inspection
---@param address string
---@param method string
function web.request(call, address, method)
  local file = address:match "^[Ff][Ii][Ll][Ee]://(.*)"
  if file then return call:add(method == "GET" and "read" or "write:replace", file) end
  local host = web.host_of(address)
  if method == "GET" or method == "HEAD" then return call:add("read network:{}", host) end
  call:add(method == "DELETE" and "destroy network:{}" or "send network:{}", host)
end

return web
