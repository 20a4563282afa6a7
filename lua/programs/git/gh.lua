-- GitHub's command line. Its resources start with `forge:`.
local inspect_jq = require "luahook.describe.jq"
local web = require "luahook.describe.web"

local LISTING <const> = [[-L= -s= -S= -l= -a= -A= -B= -H= -b= -u= -e= -c -d --limit= --state= --search= --label=
  --assignee= --author= --base= --head= --branch= --user= --event= --status= --workflow= --commit= --created=
  --milestone= --mention= --app= --draft --all --comments --owner= --language= --topic= --visibility= --source
  --fork --archived --order= --sort= --filename= --extension= --match= --exclude-drafts --exclude-pre-releases
  --ref= --yaml]]

local WRITING <const> = [[-t= -b= -B= -H= -l= -a= -m= -r= -p= -n= -c -d -f -s -y --title= --body= --base= --head=
  --label= --assignee= --milestone= --reviewer= --project= --notes= --comment? --reason= --draft --fill --fill-first
  --fill-verbose --add-readme --remove-milestone
  --add-*= --remove-*= --approve --request-changes --edit-last --undo --target= --prerelease
  --latest? --generate-notes --verify-tag --yes --description= --color= --force]]

---@param noun string
---@param options string?
---@return table
local function looks_at(noun, options)
  return { options = (options or "") .. " " .. LISTING, effects = "read forge:" .. noun, operands = "text" }
end

---@param noun string
---@param options string?
---@return table
local function changes(noun, options)
  return {
    options = (options or "") .. " " .. WRITING,
    effects = "send forge:" .. noun .. ", change forge:" .. noun,
    operands = "text",
    when = { ["-F= --body-file= --notes-file="] = "read:copy" },
  }
end

---@param noun string
---@return table
local function deletes(noun)
  return {
    options = "-y -a -e= -o= -u --yes --confirm --all --cleanup-tag --env= --org= --user --app= --owner=",
    effects = "destroy forge:" .. noun,
    operands = "text",
  }
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_filter(command, call)
  for _, program in ipairs(command:values("-q", "--jq")) do
    inspect_jq(call, program)
  end
end

---A repository may be named with a host, or by its address, and gh then talks to that host.
---@param call luahook.Inspection
---@param name string
local function note_other_host(call, name)
  local host = name:match "^%a+://([^/]*)" or name:match "^[^/@]*@([^:/]*)" or name:match "^([^/]*)/[^/]*/[^/]*$"
  if name:find "%z" or host and host ~= "github.com" then call:add("send network:{}", host or name) end
end

---@param _ luahook.Command
---@param call luahook.Inspection
local function inspect_addresses(_, call)
  for _, argument in ipairs(call.arguments) do
    if argument:find "://" then note_other_host(call, argument) end
  end
end

---@param command luahook.Command
---@return string method
local function method_of(command)
  local given = command:value("-X", "--method")
  if given then return given:upper() end
  return command:flag("-f", "-F", "--field", "--raw-field", "--input") and "POST" or "GET"
end

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect_api(command, call)
  local endpoint, method = call.arguments[1] or "", method_of(command)
  local is_query = endpoint == "graphql" and not command:flag "--input"
  for _, field in ipairs(command:values("-f", "-F", "--field", "--raw-field")) do
    if field:find "mutation" or field:find "^query=@" or field:find "%z" then is_query = false end
    if endpoint == "graphql" and web.is_destroying_mutation(field) then call:add "destroy forge:graphql" end
  end
  for _, field in ipairs(command:values("-F", "--field")) do
    local file = field:match "^[^=]*=@(.+)"
    if file then call:add("read:copy, send forge:file", file) end
  end
  for _, header in ipairs(command:values("-H", "--header")) do
    if not header:lower():find "^accept:" and not header:lower():find "^x%-github%-api%-version:" then
      call:unknown("is a header that may change the request", header)
    end
  end
  if endpoint:find "://" or endpoint:find "^%z" then note_other_host(call, endpoint) end
  if endpoint:find "%z" then call:add("send forge:{}", endpoint) end -- It carries something that was read at run time.
  if method == "GET" or method == "HEAD" or is_query and method == "POST" then
    call:add("read forge:{}", endpoint)
  else
    call:add(method == "DELETE" and "destroy forge:{}" or "send forge:{}, change forge:{}", endpoint)
  end
end

---@param noun string
---@param options string?
---@return table
local function views(noun, options)
  local subcommand = looks_at(noun, options)
  subcommand.inspect = inspect_addresses
  return subcommand
end

return {
  options = "-t= --json= --template=",
  inert = "-h --help",
  variables = "GH_NO_UPDATE_NOTIFIER GH_PROMPT_DISABLED",
  when = {
    ["-q= --jq="] = { inspect = inspect_filter },
    ["-R= --repo="] = {
      inspect = function(command, call) note_other_host(call, command:value("-R", "--repo") or "") end,
    },
    ["-w --web"] = "run system:browser",
    ["--hostname="] = "send network:{}",
  },
  subcommands = {
    api = {
      options = [[-i -X= -f= -F= -H= -p= --include --method= --field= --raw-field= --header= --preview= --paginate
        --slurp --silent --cache=]],
      when = { ["--input="] = "read:copy" },
      inspect = inspect_api,
    },
    pr = {
      subcommands = {
        ["list ls status"] = looks_at "pull-requests",
        ["view diff checks"] = views(
          "pull-requests",
          "-i= --name-only --patch --color= --watch --required --fail-fast --interval="
        ),
        review = changes("pull-requests", "-a -r"),
        ["create new edit comment ready lock unlock update-branch"] = changes("pull-requests", "--dry-run"),
        merge = changes("pull-requests", "-m -r --squash --merge --rebase --auto --admin --delete-branch --subject="),
        ["close reopen"] = changes("pull-requests", "-c= --comment= --delete-branch"),
        ["checkout co"] = {
          options = "-b= --branch= --detach --recurse-submodules",
          effects = "read network:git, change git:work-tree",
          operands = "text",
          when = { ["-f --force"] = "write:discard partial {repository}" },
        },
      },
    },
    issue = {
      subcommands = {
        ["list ls status"] = looks_at "issues",
        view = views "issues",
        ["close reopen"] = changes("issues", "-c= --comment="),
        ["create new edit comment pin unpin lock unlock transfer develop"] = changes "issues",
        delete = deletes "issues",
      },
    },
    run = {
      subcommands = {
        ["list ls"] = looks_at("runs", "-w="),
        ["view watch"] = looks_at(
          "runs",
          "-v -j= -i= --log --log-failed --job= --verbose --exit-status --attempt= --interval="
        ),
        ["rerun cancel"] = changes("runs", "--failed --debug --job="),
        download = {
          options = "-n= -p= --name= --pattern=",
          effects = "read forge:runs, write:download partial ./",
          operands = "text",
          when = { ["-D= --dir="] = { effects = "write:download partial", instead = "read forge:runs" } },
        },
        delete = deletes "runs",
      },
    },
    workflow = {
      subcommands = {
        ["list ls view"] = looks_at("workflows", "-a"),
        ["run enable disable"] = changes("workflows", "-f= --ref= --raw-field="),
      },
    },
    release = {
      subcommands = {
        ["list ls view"] = looks_at "releases",
        ["create new upload"] = {
          options = "-p --clobber " .. WRITING,
          effects = "send:publish forge:releases",
          operands = { first = "text", rest = "read:copy" },
          when = { ["-F= --notes-file="] = "read:copy" },
        },
        edit = changes "releases",
        download = {
          options = "-p= -A= --pattern= --archive= --clobber --skip-existing",
          effects = "read forge:releases, write:download partial ./",
          operands = "text",
          when = {
            ["-D= --dir= -O= --output="] = { effects = "write:download partial", instead = "read forge:releases" },
          },
        },
        ["delete delete-asset"] = deletes "releases",
      },
    },
    repo = {
      subcommands = {
        ["list ls"] = looks_at "repositories",
        view = {
          options = "-b= --branch=",
          effects = "read forge:repositories",
          inspect = function(_, call) note_other_host(call, call.arguments[1] or "") end,
        },
        clone = {
          options = "-u= --depth= --upstream-remote-name=",
          effects = "read network:git",
          inspect = function(_, call)
            local name = call.arguments[2] or (call.arguments[1] or ""):match "[^/]*$"
            call:add("write:create recursive", name:find "^%-" and "." or name)
          end,
        },
        ["create new fork edit rename sync archive unarchive set-default"] = changes(
          "repositories",
          "-d= -s= --public --private --clone --push --source= --remote= --visibility="
        ),
        delete = deletes "repositories",
      },
    },
    gist = {
      subcommands = {
        ["list ls view"] = looks_at("gists", "-r -f= --raw --files"),
        ["create new"] = {
          options = "-p -d= -f= --public --desc= --filename=",
          effects = "send forge:gists",
          operands = "read:copy",
        },
        delete = deletes "gists",
      },
    },
    ["secret variable label cache ssh-key gpg-key project codespace ruleset"] = {
      subcommands = {
        ["list ls view get"] = looks_at("settings", "-u -o= --user --org= --env="),
        ["set create edit add clone"] = changes("settings", "-c= -d= -e= -o= --env= --org= --app="),
        ["delete remove item-delete field-delete"] = deletes "settings",
      },
    },
    search = { subcommands = { ["repos issues prs code commits"] = looks_at("search", "--comments=") } },
    ["status version"] = { effects = "read forge:status" },
    auth = {
      subcommands = {
        status = {
          options = "-a --active",
          effects = "read forge:status",
          when = { ["-t --show-token"] = "read secret:github-token" },
        },
        token = { effects = "read secret:github-token" },
        ["login logout refresh switch setup-git"] = { syntax = "any-words", effects = "change forge:login" },
      },
    },
  },
}
