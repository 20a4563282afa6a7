-- What the programs that fetch addresses have in common.

---@class luahook.describe.web
local web = {}

---@param address string
---@return string
function web.host_of(address) return (address:gsub("^%a[%w+.-]*://", ""):gsub("^[^/]*@", ""):match "^[^/?#]*") end

---@param address string
---@return string name The file that a download keeps the name of.
function web.name_of(address) return address:gsub("^%a[%w+.-]*://", ""):match "^[^?#]*/([^/?#]+)" or "index.html" end

---The usual ports of Elasticsearch, CouchDB, Qdrant, Meilisearch and Typesense.
local DATABASE_PORTS <const> = require("luahook.describe.words").set_of "9200 5984 6333 7700 8108"

---@param address string
---@param method string
---@return boolean
local function deletes_from_database(address, method)
  if address:find "/_delete_by_query" then return true end
  local is_one_document = address:find "/_doc/" or address:find "/documents/."
  return method == "DELETE" and not is_one_document and DATABASE_PORTS[web.host_of(address):match ":(%d+)$"] == true
end

---Reports a request. With a method other than GET, it changes something on the other side.
---@param call luahook.Inspection
---@param address string
---@param method string
function web.request(call, address, method)
  local file = address:match "^[Ff][Ii][Ll][Ee]://(.*)"
  if file then return call:add(method == "GET" and "read" or "write:replace", file) end
  local host = web.host_of(address)
  if method == "GET" or method == "HEAD" then return call:add("read network:{}", host) end
  if deletes_from_database(address, method) then call:add("destroy database:{}", host) end
  call:add(method == "DELETE" and "destroy network:{}" or "send network:{}", host)
end

local DESTROYING_VERBS <const> = require("luahook.describe.words").set_of "delete destroy purge drop wipe"

---Whether a GraphQL request calls a mutation such as `deleteProject` or `volumeDelete`.
---@param body string
---@return boolean
function web.is_destroying_mutation(body)
  local name = body:gsub("\\[nt]", " "):match "%f[%a]mutation%f[%A][^{]*{%s*([%w_]+)" or ""
  for word in name:gmatch "%u?%l+" do
    if DESTROYING_VERBS[word:lower()] then return true end
  end
  return false
end

---Reports what the bodies of a request destroy. They may be GraphQL, or SQL for ClickHouse, which listens on port 8123.
---@param call luahook.Inspection
---@param address string
---@param bodies string[]
function web.send_queries(call, address, bodies)
  local host = web.host_of(address)
  for _, body in ipairs(bodies) do
    if web.is_destroying_mutation(body) then call:add("destroy network:{}", host) end
    if host:find ":8123$" then require("luahook.describe.sql").report_destruction(call, body) end
  end
end

return web
