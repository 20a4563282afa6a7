-- Holds luahook's table against the client's own TypeScript types, so that drift between the two shows.
local generate = require "spec.support.generate"
local support = require "spec.support"
local testing = require "luahook.testing"

local PACKAGES = "@anthropic-ai/claude-agent-sdk@0.3.358 typescript@5.9.3"
local CACHE = (os.getenv "XDG_CACHE_HOME" or os.getenv "HOME" .. "/.cache") .. "/luahook/tools/sdk-0.3.358"

local function install()
  local command = "test -x %s/node_modules/.bin/tsc || "
    .. "npm install --silent --prefix %s --ignore-scripts --omit=optional --no-audit --no-fund %s"
  assert(os.execute(command:format(testing.quote(CACHE), testing.quote(CACHE), PACKAGES)))
end

-- What the compiler says about these statements.
local function complaints(statements)
  install()
  local project = testing.project {
    ["check.mts"] = 'import type { HookEvent, SyncHookJSONOutput as Answer } from "@anthropic-ai/claude-agent-sdk";\n'
      .. 'import type * as Tools from "@anthropic-ai/claude-agent-sdk/sdk-tools";\n'
      .. 'type Specific = NonNullable<Answer["hookSpecificOutput"]>;\n'
      .. "type Keys<Event> = keyof Extract<Specific, { hookEventName: Event }>;\n"
      .. "type Fields<Input> = keyof { [Key in keyof Input as string extends Key ? never : Key]: 1 };\n"
      .. "declare function none<_ extends never>(): void;\n"
      .. table.concat(statements, ";\n"),
  }
  local compile =
    "ln -s %s/node_modules . && %s node_modules/.bin/tsc --noEmit --strict --skipLibCheck --module nodenext check.mts"
  local pipe <close> = assert(
    io.popen(("cd %s && " .. compile .. " 2>&1"):format(testing.quote(project.root), testing.quote(CACHE), "node"))
  )
  return pipe:read "a"
end

local function union(words) return '"' .. table.concat(words, '" | "') .. '"' end

-- The tools whose input types go by another name.
local TOOL_NAMES = {
  FileEdit = "Edit",
  FileRead = "Read",
  FileWrite = "Write",
  ListMcpResources = "ListMcpResourcesTool",
  ReadMcpResource = "ReadMcpResourceTool",
  ReadMcpResourceDir = "ReadMcpResourceDirTool",
}

-- What the client's types have and `known` lacks. That maps each tool's name to its fields.
local function unknown_in_tools(known)
  install()
  local types = support.read(CACHE .. "/node_modules/@anthropic-ai/claude-agent-sdk/sdk-tools.d.ts")
  local statements, unknown = {}, {}
  for name in assert(types:match "export type ToolInputSchemas =(.-);"):gmatch "(%w+)Input" do
    local listed = known[TOOL_NAMES[name] or name]
    if listed then
      local fields = {}
      for field in listed:gmatch "%S+" do
        fields[#fields + 1] = field
      end
      statements[#statements + 1] = ("none<Exclude<Fields<Tools.%sInput>, %s>>()"):format(name, union(fields))
    elseif name ~= "Mcp" then
      unknown[#unknown + 1] = "the tool " .. name .. "\n"
    end
  end
  assert.is_true(#statements > 30)
  return table.concat(unknown) .. complaints(statements)
end

describe("the table of tools", function()
  local function known() return support.evaluate(support.hooks(), 'return require("luahook.native.tools").fields()') end

  it("has every tool and every field of the client's types", function() assert.equal("", unknown_in_tools(known())) end)

  it("would be caught lacking either", function()
    local tools = known()
    tools.Monitor, tools.Artifact = nil, tools.Artifact:gsub("out_dir", "")
    local found = unknown_in_tools(tools)
    assert.contains(found, "the tool Monitor")
    assert.contains(found, "out_dir")
  end)
end)

describe("the client's own types", function()
  it(
    "do catch a wrong answer",
    function()
      assert.contains(
        complaints { '({ hookSpecificOutput: { hookEventName: "Stop", retry: true } }) satisfies Answer' },
        "retry"
      )
    end
  )

  it("have no event and no field that luahook lacks", function()
    local project = support.hooks()
    local statements = { ("none<Exclude<HookEvent, %s>>()"):format(union(support.EVENTS)) }
    for _, name in ipairs(support.EVENTS) do
      project:write(project.scripts .. "/" .. name .. ".lua", support.returning "{ zzzzzzzzzzzz = 1 }")
      local result, fields = project:run(testing.event(name)), { "hookEventName", "hookSpecificOutput" }
      for field in (result.message or result.stderr):match "which takes (.*) %(in ":gmatch "%w+" do
        fields[#fields + 1] = field
      end
      local has_specific = ("%q extends Specific['hookEventName'] ? Keys<%q> : never"):format(name, name)
      statements[#statements + 1] = ("none<Exclude<keyof Answer | (%s), %s>>()"):format(has_specific, union(fields))
    end
    assert.equal("", complaints(statements))
  end)

  it("accept the answer to each field on each event, and to random replies", function()
    math.randomseed(2027)
    local project, seen, statements = support.hooks(), { [""] = true }, {}
    local function try(name, ...)
      for index, reply in ipairs { ... } do
        project:write(
          ("%s/%s/%d.lua"):format(project.scripts, name, index),
          support.returning(reply, "rewrites = true")
        )
      end
      local event = testing.bash("make", "text")
      event.hook_event_name = name
      local answer = project:run(event).stdout
      local is_plain = name == "WorktreeCreate" or name == "PreCompact" and not answer:find "^{"
      if not seen[answer] and not is_plain then
        statements[#statements + 1] = ("(%s) satisfies Answer"):format(answer)
      end
      seen[answer] = true
    end
    for _, name in ipairs(support.EVENTS) do
      for _, field in ipairs(generate.FIELDS) do
        try(name, ("{ [%q] = %s, allow = %s }"):format(field[1], field[2], name == "PermissionRequest" or nil))
      end
    end
    for _ = 1, 600 do
      try(generate.pick(support.EVENTS), generate.reply(), generate.reply())
    end
    assert.is_true(#statements > 500)
    assert.equal("", complaints(statements))
  end)
end)
