local clients = require "spec.support.clients"
local effects = require "spec.effects.support"
local json = require "dkjson"
local packs = require "spec.support.packs"
local support = require "spec.support"
local testing = require "luahook.testing"

local FILES = {
  ["src/a.c"] = "",
  ["tool"] = "#!/usr/bin/env zsh\nx='a b'\nrm $x\n",
}

local ROWS = {
  { "noglob rm -r a", "delete a recursive" },
  { "chdir src && rm a.c", "read:names src", "delete src/a.c" },
  { "repeat 3 rm a", "delete a" },
  { "repeat 2 { rm a }; repeat 2; do rm b; done", "delete a", "delete b" },
  {
    "echo >! a; echo >>!b; echo >>| c; echo &>! d",
    "write:replace a",
    "write:append b",
    "write:append c",
    "write:replace d",
  },
  { "d=src/x/a.c; rm $d:h ${d:t} $d:t:r $d:e", "delete src/x", "delete a.c", "delete a", "delete c" },
  { "x='a b'; y='src/*'; rm $x $y", "delete a b", "delete src/*" },
  { "d=src/x; rm ${d:a:h}/a", "delete src/a" },
  { "x=(a b); rm $x", "delete a", "delete b" },
  { "diff =(cat a) =(cat b)", "read a", "read b" },
  { "for f (a b) rm $f", "delete a", "delete b" },
  { "for f in a b; rm $f", "delete a", "delete b" },
  { "for k v in a b c d; do rm $k-$v; done", "delete a-b", "delete c-d" },
  { "foreach f (a b)\nrm $f\nend", "delete a", "delete b" },
  { "if [[ -n $RANDOM ]] { rm a } elif (( 1 )) { rm b } else { rm c }", "delete a", "delete b", "delete c" },
  { "while [[ $RANDOM = 1 ]] { rm a }", "delete a" },
  { "case a { (a|b)*) rm a ;| (c) rm b }", "delete a", "delete b" },
  { "{ rm a }; {rm b}", "delete a", "delete b" },
  { "{ rm a } always { echo }", "delete a" },
  { "() { rm $1 } a; function { rm $1 } b", "delete a", "delete b" },
  { "f g () rm $1; f a; g b", "delete a", "delete b" },
  { "rm a &! rm b &|", "delete a", "delete b" },
  { "rm src/(a|b).c", "delete src recursive partial" },
  { "rm src/**/*.c(.N)", "delete src recursive partial" },
  { "rm src/<1-9>", "delete src/[0-9]*" },
  { "echo ${(f)x} $#x", "read environment:x", "read:names environment:x" },
  { "x=a; echo | x=b; rm ./$x", "read:use environment:x", "delete", "unknown:word ./$x" },
  { "bash -c 'x=\"a b\"; rm $x'", "delete a", "delete b" },
}

local IN_DOUBT = {
  "echo *(e:'rm a':)",
  "echo *(+f)",
  "echo src(:h)",
  "echo *(e:'a|b':)",
  "echo ${(e)x}",
  "echo ${(P)x}",
  "echo ${~x} $~x",
  "echo $a[x]",
  "echo ${x:s/a/b/}",
  "path=(.)",
  "typeset -F x=y",
  "print -P x",
  "repeat x echo",
  "printf %d 'a[$(rm a)]'",
  "exit 'a[$(rm a)]'",
  "chpwd() { : }",
  "cd src lib && cat a",
}

local function zsh_accepts(project, text)
  project:write("~/text.zsh", text)
  return project:shell("zsh -f -n ~/text.zsh").status == 0
end

describe("where the agent's shell is zsh:", function()
  effects.specify(ROWS, FILES, { SHELL = "/bin/zsh" })

  it("what may run code is unknown", function()
    local project = support.hooks({}, FILES)
    project.env.SHELL = "/bin/zsh"
    for index, list in ipairs(effects.of_commands(project, IN_DOUBT)) do
      local says_so = false
      for _, effect in ipairs(list) do
        says_so = says_so or effect.kind == "unknown" and effect.how ~= "syntax"
      end
      assert.is_true(says_so, IN_DOUBT[index])
    end
  end)

  it("zsh takes each of these cases too", function()
    local project = support.hooks()
    for _, row in ipairs(ROWS) do
      assert.is_true(zsh_accepts(project, row[1]), row[1])
    end
  end)
end)

describe(
  "CLAUDE_CODE_SHELL comes before SHELL:",
  function()
    effects.specify({ { "x='a b'; rm $x", "delete a b" } }, {}, { SHELL = "/bin/bash", CLAUDE_CODE_SHELL = "/bin/zsh" })
  end
)

describe("where the user's shell is zsh", function()
  local SPLIT_BY_BASH = "x='a b'; rm $x"

  for client, event in pairs {
    gemini = { hook_event_name = "BeforeTool", tool_name = "run_shell_command" },
    copilot = { hook_event_name = "PreToolUse", tool_name = "Bash" },
  } do
    it("a call from " .. client .. " is still read as Bash", function()
      local handler = support.returning '{ deny = #hook.effects() .. " files" }'
      local project = clients.project(client, { ["PreToolUse.lua"] = handler })
      project.env.SHELL, event.tool_input = "/bin/zsh", { command = SPLIT_BY_BASH }
      assert.contains(clients.run(project, event).stdout, "2 files")
    end)
  end

  it("a pack reads the call as zsh too", function()
    local project = packs.with { ["PreToolUse.lua"] = support.returning '{ deny = #hook.effects() .. " file" }' }
    project.env.SHELL = "/bin/zsh"
    assert.contains(project:run(testing.bash(SPLIT_BY_BASH)).stdout, "1 file")
  end)
end)

describe(
  "where the agent's shell is Bash:",
  function()
    effects.specify({
      { "zsh -c 'for f (a) rm $f'", "delete a" },
      { "./tool", "read:code tool", "delete a b" },
      { "bash tool", "read:code tool", "delete a", "delete b" },
      { "d=a/b; rm $d:h", "delete a/b:h" },
      { "repeat 3 rm a", "unknown:program repeat", "delete a" },
      { "echo >! a", "unknown:text >!", "write:replace a" },
      { "=rm a", "run:program", "unknown:word ?/rm", "delete a" },
      { "for f (a) rm $f", "unknown:text for f (a) rm $f", "delete a" },
      { "{ rm a }", "unknown:text { rm a }", "delete a" },
    }, FILES)
  end
)

describe("the grammar of zsh", function()
  local corpus_it = support.corpus and it or pending
  corpus_it("takes the scripts of the corpora that `zsh -n` takes", function()
    local project = support.hooks { ["luahook.json"] = '{"limits": {"seconds": 50}}' }
    project.env.SHELL = "/bin/zsh"
    local body = [[local refused = {}
      for _, name in ipairs { "shell-nl2bash", "shell-parable", "agent-calls" } do
        for line in io.lines(%q .. "/" .. name .. ".jsonl") do
          local text = hook.json.decode(line).command
          if not hook.shell.parse(text) then refused[#refused + 1] = text end
        end
      end
      return hook.json.encode { refused = refused }]]
    local missed = {}
    for _, text in ipairs(json.decode((support.evaluate(project, body:format(support.corpus)))).refused) do
      if zsh_accepts(project, text) then missed[#missed + 1] = text end
    end
    assert.same({}, missed)
  end)
end)
