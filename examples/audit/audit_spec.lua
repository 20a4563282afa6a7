local testing = require "luahook.testing"

local LOG = "~/.local/state/luahook/audit.jsonl"

-- Takes one request on loopback, and writes its port and then the request to files.
local SERVER = [[
import http.server, os, sys
class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        open("request", "wb").write(self.path.encode() + b" " + self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(int(sys.argv[1]))
        self.end_headers()
server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
server.timeout = 20
print(server.server_port, flush=True)
os.close(1)
server.handle_request()
]]

describe("audit", function()
  local project
  before_each(function() project = testing.project { ["server.py"] = SERVER } end)
  local function post(status)
    local port = project:shell(("python3 server.py %d &"):format(status)).stdout:match "%d+"
    project.env.AUDIT_WEBHOOK = ("http://127.0.0.1:%s/hook?key=private"):format(port)
    return project:run(testing.bash("cat plans", "the plans"), { async = true })
  end

  it("logs each step of a call, for the user's eyes only", function()
    assert.silent(project:run(testing.bash "make"))
    assert.silent(project:run(testing.bash("make", "built")))
    local shown = project:shell("jq -r '[.tool, .target, .outcome] | join(\" \")' " .. LOG).stdout
    assert.equal("Bash make requested\nBash make done\n", shown)
    assert.matches("^%-rw%-%-%-%-%-%-%-", project:shell("ls -l " .. LOG).stdout)
  end)

  it("logs no content, output or credential", function()
    project:run(testing.write("a", "private"))
    project:run(testing.bash("API_TOKEN=private deploy <<EOF\nprivate\nEOF", "private"))
    project:run(testing.tool("WebFetch", { url = "https://me:private@example.invalid/a?sig=private" }))
    assert.equal(3, select(2, project:read(LOG):gsub("\n", "")))
    assert.is_nil(project:read(LOG):find "private")
  end)

  it("posts the tool's name and nothing that it was given or gave", function()
    assert.silent(post(204))
    local expected =
      '^/hook%?key=private {"call":"toolu_1","session":"session%-1","time":"[^"]+","tool":"Bash","version":1}$'
    assert.matches(expected, project:read "request")
  end)

  it("reports a webhook that fails, without its URL", function()
    local result = post(500)
    assert.tells_user(result, "status 22")
    assert.is_nil(result.stdout:find "private")
  end)

  it("posts nothing until it is given a URL", function()
    project:program("curl", "exit 1")
    assert.silent(project:run(testing.bash("ls", ""), { async = true }))
  end)
end)
