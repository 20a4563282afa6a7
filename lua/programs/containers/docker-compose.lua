-- This is `docker compose` too. A project keeps its data in volumes, so its containers come and go without loss.
local containers = require "luahook.describe.containers"

local SERVICES <const> = "change docker:services"

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_volumes(command, call)
  local removes = command:flag("-v", "--volumes", "--volume", "-V", "--renew-anon-volumes")
  if removes and command:value "--volumes" ~= "false" then call:add "destroy docker:volume/*" end
end

---@param options string
---@return table
local function removes(options)
  return { options = options, effects = SERVICES, operands = "text", inspect = inspect_volumes }
end

return {
  names = "docker-compose podman-compose",
  options = [[-p= --all-resources --ansi= --compatibility --parallel= --profile= --progress= --project-directory=
    --project-name= --verbose]],
  inert = "--dry-run --help",
  variables = "COMPOSE_PROJECT_NAME COMPOSE_PROFILES DOCKER_BUILDKIT",
  when = { ["-f= --file= --env-file="] = "read:use" },
  subcommands = {
    exec = containers.exec,
    -- The service brings its volumes with it.
    run = containers.run("container", "run docker:service/{}"),
    cp = containers.copy,
    logs = containers.logs,
    ["ps ls top images port events stats version volumes wait"] = containers.looks_at "services",
    ["config convert"] = {
      options = [[-q --environment --format= --hash= --images --no-* --profiles --quiet --services --variables
        --volumes]],
      effects = "read docker:services",
      operands = "text",
      when = { ["-o= --output="] = "write:replace" },
    },
    ["up create watch"] = {
      options = [[-d -V -w -y -t= --abort-on-* --always-recreate-deps --attach= --attach-dependencies --build --detach
        --exit-code-from= --force-recreate --menu --no-attach= --no-* --pull= --quiet* --remove-orphans
        --renew-anon-volumes --scale= --timeout= --timestamps --wait --wait-timeout= --watch --yes]],
      effects = SERVICES .. ", run docker:services",
      operands = "text",
      inspect = inspect_volumes,
    },
    down = removes "-v -t= --remove-orphans --rmi= --timeout= --volume --volumes",
    rm = removes "-f -s -v --force --stop --volumes",
    ["start stop restart kill pause unpause pull scale"] = { syntax = "any-words", effects = SERVICES },
    build = {
      options = "-q -m= --build-arg= --builder= --check --memory= --no-cache --pull --quiet --ssh= --with-dependencies",
      effects = "run docker:build",
      operands = "text",
      when = { ["--push"] = "send:publish docker:image/*" },
    },
    ["push publish"] = { syntax = "any-words", effects = "send:publish docker:image/*" },
  },
}
