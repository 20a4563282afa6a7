-- What `docker` and `docker compose` have in common: their ways to look at things, and to run a command in a container.
local words = require "luahook.describe.words"

---@class luahook.describe.containers
local containers = {}

local LOOKING <const> = [[-a -l -q -s -v -f= -n= --all --digests --filter= --format= --human --json --last= --latest
  --limit= --no-stream --no-trunc --orphans --quiet --services --since= --size --status= --tree --type= --until=
  --verbose --short]]

local LOGGING <const> = [[-f -t -n= --details --follow --index= --no-color --no-log-prefix --since= --tail=
  --timestamps --until=]]

local EXECUTING <const> = [[-d -i -t -T -e= -u= --detach --detach-keys= --env= --index= --interactive --no-tty --no-TTY
  --privileged --tty --user=]]

local CREATING <const> = [[-P -q -a= -c= -h= -l= -m= -p= -v= --add-host= --annotation= --attach= --blkio-*= --build
  --cap-add= --cap-drop= --cgroup*= --cpu*= --device*= --dns*= --domainname= --entrypoint= --expose= --gpus=
  --group-add= --health-*= --hostname= --init --io-*= --ip*= --isolation= --label= --link*= --log-*= --mac-address=
  --memory*= --mount= --name= --net*= --no-deps --no-healthcheck --oom-kill-disable --oom-score-adj= --pid=
  --pids-limit= --platform= --pod= --publish= --publish-all --pull= --quiet* --read-only --remove-orphans --replace
  --restart= --rm --runtime= --security-opt= --service-ports --shm-size= --sig-proxy --stop-*= --storage-opt= --sysctl=
  --tmpfs= --ulimit= --use-aliases --use-api-socket --userns= --uts= --volume= --volume-driver= --volumes-from=]]

---@param noun string
---@return table subcommand
function containers.looks_at(noun) return { options = LOOKING, effects = "read docker:" .. noun, operands = "text" } end

containers.logs = { options = LOGGING, effects = "read docker:logs", operands = "text" }

---@param call luahook.Inspection
---@param source string A path of this machine, or the name of a volume.
---@param inside string
local function mount(call, source, inside)
  if source:find "^%w[%w_.-]*$" then source = "docker:volume/" .. source end
  call:mount(source, inside)
end

---@param text string Such as "type=bind,src=.,dst=/app".
---@return table<string, string>
local function settings_in(text)
  local settings = {}
  for name, value in ("," .. text):gmatch ",(%w+)=([^,]*)" do
    settings[name] = value
  end
  return settings
end

---They are the entrypoint's, even where they look like options.
---@param command luahook.Command
---@param image string?
---@return string[]
local function words_after_image(command, image)
  for position = 3, #command.words do
    local is_value = words.among(command.words[position - 1], "--entrypoint --name")
    if command.words[position] == image and not is_value then return words.from(command.words, position + 1) end
  end
  return {}
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_run(command, call)
  for _, volume in ipairs(command:values("-v", "--volume")) do
    local source, inside = volume:match "^([^:]+):([^:]+)"
    if source then mount(call, source, inside) end
  end
  for _, text in ipairs(command:values "--mount") do
    local settings = settings_in(text)
    local source, inside = settings.source or settings.src, settings.target or settings.destination or settings.dst
    if source and inside then mount(call, source, inside) end
  end
  -- Where the other container has its volumes is not known here.
  if command:flag "--volumes-from" then call:mount("docker:volume/*", "/") end
  local entrypoint = command:value "--entrypoint"
  if not entrypoint or entrypoint == "" then return end
  call:run_words(words.command(entrypoint, words_after_image(command, call.arguments[1])))
end

containers.exec = {
  wraps = "command",
  remote = "container",
  skips = 1,
  options = EXECUTING,
  folder = "-w= --workdir=",
  operands = { first = "change docker:container/{}" },
  when = { ["--env-file="] = "read:use" },
}

---@param remote string
---@param first string The effects on the image or service.
---@return table subcommand
function containers.run(remote, first)
  return {
    wraps = "command",
    remote = remote,
    skips = 1,
    options = EXECUTING .. " " .. CREATING,
    folder = "-w= --workdir=",
    operands = { first = first },
    when = { ["--env-file= --env-from-file= --label-file="] = "read:use", ["--cidfile= --pidfile="] = "write:create" },
    inspect = inspect_run,
  }
end

---Makes the `inspect` of a copy whose one side is written `NAME:PATH`.
---@param resource string What NAME names, such as "docker:container".
---@return fun(command: luahook.Command, call: luahook.Inspection)
function containers.copy_between(resource)
  return function(_, call)
    local source, target = call.arguments[1], call.arguments[2]
    if not target then return end
    local from, path = source:match "^([^/.:][^:]*):(.*)"
    if not from then
      call:add("read:copy recursive", source)
      return call:add("change " .. resource .. "/{}", target:match "^[^:]*")
    end
    call:add("read " .. resource .. "/{}", from)
    local is_folder = target:find "/$" or target:find "^%.%.?$"
    call:add("write partial or-stdout", is_folder and target .. "/" .. path:gsub("^.*/", "") or target)
  end
end

containers.copy = {
  options = "-a -L -q --all --archive --follow-link --index= --quiet",
  inspect = containers.copy_between "docker:container",
}

return containers
