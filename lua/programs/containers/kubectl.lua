local containers = require "luahook.describe.containers"

local SELECTING <const> = [[-A -R -l= -o= --all --all-namespaces --field-selector= --ignore-not-found --output=
  --recursive --selector= --timeout= --wait ]]

local LOOKING <const> = SELECTING
  .. [[-w -L= --chunk-size= --containers --for= --label-columns= --no-headers --raw= --revision= --show-* --sort-by=
  --subresource= --template= --types= --watch --watch-only --client --short --list --namespaced --api-group= --verbs= ]]

local MANIFESTS <const> = "-f= -k= --filename= --kustomize="

local SHORT_NAMES <const> = { ns = "namespace", po = "pod", deploy = "deployment", svc = "service", no = "node" }

---@param word string Such as "ns" or "Deployments.apps".
---@return string
local function kind_of(word)
  local kind = word:lower():match "^[^.]*"
  if SHORT_NAMES[kind] then return SHORT_NAMES[kind] end
  if kind:find "ss$" or #kind <= 3 then return kind end
  return (kind:gsub("sses$", "ss_"):gsub("ies$", "y"):gsub("[s_]$", ""))
end

---The objects in `pod a b`, `pod/a svc/b` or `pods,services`.
---@param words string[]
---@return string[] objects Each is "kind/name".
local function objects_in(words)
  local objects = {}
  if not words[1] then return { "*" } end
  if words[1]:find "/" then
    for index, word in ipairs(words) do
      objects[index] = kind_of(word:match "^[^/]*") .. "/" .. word:match "[^/]*$"
    end
    return objects
  end
  local kinds = {}
  for kind in words[1]:gmatch "[^,]+" do
    kinds[#kinds + 1] = kind_of(kind)
  end
  for index = 2, math.max(#words, 2) do
    objects[#objects + 1] = table.concat(kinds, ",") .. "/" .. (words[index] or "*")
  end
  return objects
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_get(command, call)
  local output = command:value("-o", "--output") or command:value "--template"
  local prints_content = output and output ~= "name" and output ~= "wide"
  for _, object in ipairs(objects_in(call.arguments)) do
    call:add("read kubernetes:{}", object)
    local is_secret = ("," .. object):find ",secret[,/]"
    if is_secret and prints_content then call:add("read secret:kubernetes/{}", object:match "[^/]*$") end
  end
  if (command:value "--raw" or ""):find "/secrets" then call:add "read secret:kubernetes/*" end
end

---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect_delete(_, call)
  for _, object in ipairs(objects_in(call.arguments)) do
    call:add("destroy kubernetes:{}", object)
  end
end

local looks = { options = LOOKING, effects = "read kubernetes:*", operands = "text" }

local changes = {
  syntax = "any-words",
  effects = "change kubernetes:*",
  when = { [MANIFESTS .. " --from-env-file= --patch-file= --cert= --key="] = "read:use" },
}

return {
  names = "kubectl oc",
  options = [[-v= --as= --as-group= --as-uid= --cache-dir= --cluster= --context= --insecure-skip-tls-verify
    --request-timeout= --token= --user= --v=]],
  scope = "-n= --namespace=",
  inert = "--dry-run? -h --help",
  when = {
    [MANIFESTS .. " --certificate-authority= --client-certificate= --client-key="] = "read:use",
    ["-s= --server="] = "send network:{}",
    -- A configuration can name a program that fetches credentials.
    ["--kubeconfig="] = "read:use, run kubernetes:configuration",
  },
  subcommands = {
    get = { options = LOOKING, inspect = inspect_get },
    ["describe top events explain diff wait version api-resources api-versions cluster-info completion status"] = looks,
    kustomize = {
      effects = "read network:*",
      operands = "read partial",
      default = ".",
      when = { ["-o= --output="] = "write partial" },
    },
    logs = {
      options = [[-f -p -c= -l= --all-containers --all-pods --container= --follow --ignore-errors --limit-bytes=
        --max-log-requests= --prefix --previous --selector= --since= --since-time= --tail= --timestamps]],
      effects = "read kubernetes:logs",
      operands = "text",
    },
    delete = {
      options = SELECTING .. "-i --cascade? --force --grace-period= --interactive --now --raw=",
      inspect = inspect_delete,
    },
    ["apply replace"] = {
      options = SELECTING .. [[--cascade? --field-manager= --force-conflicts --grace-period= --overwrite
        --prune-allowlist= --save-config --server-side --validate?]],
      effects = "change kubernetes:*",
      when = { ["--prune"] = "destroy kubernetes:*", ["--force"] = "destroy:replace kubernetes:*" },
    },
    drain = {
      options = SELECTING .. "--disable-eviction --grace-period= --ignore-daemonsets --pod-selector=",
      operands = "change kubernetes:node/{}",
      when = { ["--force --delete-emptydir-data --delete-local-data"] = { instead = "destroy kubernetes:pod/*" } },
    },
    ["create patch edit set label annotate scale autoscale expose taint cordon uncordon certificate"] = changes,
    ["port-forward proxy attach login logout project new-project new-app start-build"] = changes,
    rollout = { subcommands = { ["status history"] = looks, ["restart undo pause resume"] = changes } },
    adm = {
      subcommands = {
        prune = {
          syntax = "any-words",
          effects = "read kubernetes:*",
          when = { ["--confirm"] = "destroy kubernetes:*" },
        },
      },
    },
    auth = { subcommands = { ["can-i whoami"] = looks, reconcile = changes } },
    config = {
      subcommands = {
        ["current-context get-*"] = looks,
        view = {
          options = "-o= --minify --output=",
          effects = "read kubernetes:configuration",
          when = { ["--raw --flatten"] = "read secret:kubernetes/configuration" },
        },
        ["use use-context set set-* unset rename-context delete-*"] = {
          syntax = "any-words",
          effects = "change kubernetes:configuration",
        },
      },
    },
    ["exec rsh"] = {
      wraps = "command",
      remote = "container",
      skips = 1,
      options = "-i -q -t -c= --container= --pod-running-timeout= --quiet --stdin --tty",
      operands = { first = "change kubernetes:pod/{}" },
    },
    ["run debug"] = {
      wraps = "after-dashes",
      remote = "container",
      syntax = "any-words",
      effects = "change kubernetes:pod/*, run kubernetes:image",
    },
    cp = { options = "-c= --container= --no-preserve --retries=", inspect = containers.copy_between "kubernetes:pod" },
  },
}
