-- Only containers and volumes hold data that cannot be had again, so removing anything else is a `change`.
local containers = require "luahook.describe.containers"

local looks_at = containers.looks_at

---@param noun string
---@return table
local function changes(noun)
  return {
    syntax = "any-words",
    effects = "change docker:" .. noun,
    when = { ["--iidfile= --pod-id-file="] = "write:replace" },
  }
end

---@param kind string
---@param noun string
---@return table
local function removes(kind, noun)
  return {
    options = "-f -i -l -v -t= --depend --force --ignore --link --no-prune --platform= --time= --volumes",
    operands = ("%s docker:%s/{}"):format(kind, noun),
    when = { ["-a --all --latest --filter="] = { instead = ("%s docker:%s/*"):format(kind, noun) } },
  }
end

---@param effects string
---@return table
local function prunes(effects)
  return {
    options = "-a -f --all --build --external --filter= --force --keep-storage= --*-space= --verbose",
    inert = "--dry-run",
    effects = effects,
    when = { ["--volumes"] = "destroy docker:volume/*" },
  }
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_build(command, call)
  for _, output in ipairs(command:values("-o", "--output")) do
    local folder = output:match "dest=([^,]*)" or output:match "^[^=]*$"
    if folder then call:add("write partial or-stdout", folder) end
    if output:find "type=registry" or output:find "push=true" then call:add "send:publish docker:image/*" end
  end
  for _, secret in ipairs(command:values "--secret") do
    local file = secret:match "src=([^,]*)" or secret:match "source=([^,]*)"
    if file then call:add("read:use", file) end
  end
end

local build = {
  options = [[-q -c= -m= -o= --add-host= --build-arg= --build-context= --builder= --cache-from= --cache-to= --check
    --compress --cpu*= --force-rm --label= --load --memory*= --network= --no-cache --no-cache-filter= --output=
    --platform= --progress= --provenance= --pull --quiet --rm --sbom= --secret= --shm-size= --squash --ssh= --target=
    --ulimit=]],
  effects = "run docker:build",
  operands = "read:use recursive",
  when = {
    ["-t= --tag="] = "change docker:image/{}",
    ["-f= --file="] = "read:use",
    ["--iidfile= --metadata-file="] = "write:replace",
    ["--push"] = "send:publish docker:image/*",
  },
  inspect = inspect_build,
}

local saves = { operands = "read docker:image/{}", when = { ["-o= --output="] = "write:replace" } }
local loads = { options = "-q --quiet", effects = "change docker:images", when = { ["-i= --input="] = "read:use" } }
local pushes = { options = "-a -q --all-tags --platform= --quiet", operands = "send:publish docker:image/{}" }
local pulls = { options = "-a -q --all-tags --platform= --quiet", operands = "change docker:image/{}" }

---These are the same with and without `container` before them.
local CONTAINER <const> = {
  ["run create"] = containers.run("new-container", "run docker:image/{}"),
  exec = containers.exec,
  cp = containers.copy,
  logs = containers.logs,
  ["ps ls list inspect top stats port diff wait"] = looks_at "containers",
  ["start stop restart kill pause unpause"] = {
    options = "-a -i -s= -t= --all --attach --interactive --signal= --time= --timeout=",
    operands = "change docker:container/{}",
  },
  ["rename update commit attach"] = changes "containers",
  export = saves,
  ["rm remove"] = removes("destroy", "container"),
  prune = prunes "destroy docker:container/*",
}

---A kind of thing that is only listed, made, changed and removed.
---@param noun string
---@param removal string The kind of effect that removing one is.
---@return table
local function manages(noun, removal)
  return {
    subcommands = {
      ["ls list inspect ps show exists services df du"] = looks_at(noun .. "s"),
      logs = containers.logs,
      ["create update use connect disconnect start stop restart scale rollback deploy init"] = changes(noun .. "s"),
      ["rm remove down"] = removes(removal, noun),
      ["prune reset"] = prunes(("%s docker:%s/*"):format(removal, noun)),
    },
  }
end

local builder = manages("builder", "change")
builder.subcommands["build b"] = build

local subcommands = {
  container = { subcommands = CONTAINER },
  image = {
    subcommands = {
      ["ls list inspect history"] = looks_at "images",
      ["rm remove"] = removes("change", "image"),
      prune = prunes "change docker:image/*",
      tag = changes "images",
      build = build,
      save = saves,
      load = loads,
      push = pushes,
      pull = pulls,
    },
  },
  system = {
    subcommands = {
      ["df info events"] = looks_at "system",
      prune = prunes "destroy docker:container/*, change docker:image/*",
      reset = prunes "destroy docker:container/*, destroy docker:volume/*",
    },
  },
  swarm = {
    subcommands = {
      ["init join update"] = changes "swarm",
      leave = { effects = "change docker:swarm", when = { ["-f --force"] = { instead = "destroy docker:swarm" } } },
      ["join-token unlock-key"] = { syntax = "any-words", effects = "read secret:docker" },
    },
  },
  kube = {
    subcommands = {
      down = {
        operands = "read:use",
        effects = "destroy docker:pod/*",
        when = { ["--force"] = "destroy docker:volume/*" },
      },
    },
  },
  ["builder buildx"] = builder,
  ["images history search"] = looks_at "images",
  manifest = {
    subcommands = {
      ["inspect exists"] = looks_at "images",
      ["create add annotate remove rm"] = changes "images",
      push = pushes,
    },
  },
  ["info version events help"] = looks_at "system",
  ["login logout"] = changes "login",
  rmi = removes("change", "image"),
  tag = changes "images",
  build = build,
  save = saves,
  load = loads,
  push = pushes,
  pull = pulls,
}
for names, subcommand in pairs(CONTAINER) do
  subcommands[names] = subcommand
end
for noun in ("volume secret config stack service pod machine"):gmatch "%S+" do
  subcommands[noun] = manages(noun, "destroy")
end
for noun in ("network context node plugin"):gmatch "%S+" do
  subcommands[noun] = manages(noun, "change")
end

return {
  names = "docker podman nerdctl finch crictl",
  options = "-D -v -c= -l= --context= --debug --log-level= --namespace= --tls --tlsverify --version",
  inert = "--help",
  variables = "DOCKER_BUILDKIT DOCKER_DEFAULT_PLATFORM BUILDKIT_PROGRESS",
  when = { ["-H= --host="] = "send network:{}", ["--config= --tlscacert= --tlscert= --tlskey="] = "read:use" },
  subcommands = subcommands,
}
