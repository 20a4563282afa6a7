local verbs = require "luahook.describe.verbs"

local SECRET <const> = "read secret:azure"
local OVERWRITES <const> = "destroy:replace cloud:azure/*"

---@type luahook.describe.Handler
local function deploys(command, call)
  local is_complete = (command:value "--mode" or ""):lower() == "complete"
  if command:flag("-w", "--what-if") then return call:add "read cloud:azure/deployment" end
  call:add(is_complete and "destroy:unreviewed cloud:azure/group" or "change cloud:azure/deployment")
end

---@type luahook.describe.Handler
local function requests(command, call)
  local method = (command:value("-m", "--method") or "GET"):upper()
  require("luahook.describe.web").request(call, command:value("-u", "--url", "--uri") or "azure", method)
end

---It deletes what the source lacks unless it is told not to.
---@type luahook.describe.Handler
local function syncs(command, call)
  call:add("read:copy recursive, send cloud:azure/storage", command:value("-s", "--source") or ".")
  if command:value "--delete-destination" ~= "false" then call:add "destroy cloud:azure/storage" end
end

return verbs.describe {
  resource = "cloud:azure",
  options = [[-g= -m= -n= -o= -s= -u= --delete-destination= --source= --method= --mode= --name= --output= --query=
    --resource-group= --subscription= --uri= --url=]],
  inert = "-h --dryrun",
  replacing = "revert",
  commands = {
    rest = requests,
    ["storage blob sync"] = syncs,
    ["deployment group create, group deployment create"] = deploys,
    ["deployment group what-if"] = "read cloud:azure/deployment",
    -- Most of its restores make something new. These overwrite what is there.
    ["apim restore, appconfig kv restore, storage blob restore, redis import"] = OVERWRITES,
    ["webapp config backup restore, webapp config snapshot restore, webapp deleted restore"] = OVERWRITES,
    ["ad app credential reset, ad sp credential reset"] = verbs.if_given(
      "--append",
      SECRET,
      SECRET .. ", " .. OVERWRITES
    ),
    ["aks get-credentials"] = "write ~/.kube/config",
    ["account clear, vm deallocate, bicep uninstall"] = "change cloud:azure/*",
    ["keyvault secret show, account get-access-token, acr credential show"] = SECRET,
    ["redis list-keys, cosmosdb keys list"] = SECRET,
    ["storage account keys list, storage account show-connection-string"] = SECRET,
    ["webapp config appsettings list, functionapp config appsettings list"] = SECRET,
  },
}
