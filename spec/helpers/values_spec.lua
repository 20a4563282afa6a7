local support = require "spec.support"
local testing = require "luahook.testing"

local project = support.hooks()

-- Each case is an expression, then all that it gives.
local function gives(cases)
  for _, case in ipairs(cases) do
    it(
      case[1],
      function() assert.same({ table.unpack(case, 2) }, { support.evaluate(project, "return " .. case[1]) }) end
    )
  end
end

-- Each case is an expression, then a part of the error that it raises.
local function raises(cases)
  for _, case in ipairs(cases) do
    it("raises on " .. case[1], function()
      local succeeded, cause = support.evaluate(project, ("return pcall(function() return %s end)"):format(case[1]))
      assert.is_false(succeeded)
      assert.contains(cause, case[2])
    end)
  end
end

describe("hook.re", function()
  gives {
    { [[hook.re("^b$", "im"):test "a\nB", hook.re("^b$"):test "a\nb"]], true, false },
    { [[hook.re("a . b", "sx"):test "a\nb"]], true },
    { [[hook.re("\\d+"):match "a12", hook.re("\\d"):match("12", -1)]], "12", "2" },
    { [[hook.re("(a)|(b)"):match "b"]], false, "b" },
    { [[hook.re("é(.)"):find "aéb"]], 2, 4, "b" },
    { [[hook.re("x"):match "a" == nil]], true },
    { [[hook.re("key"):test "\255\0\233key\128"]], true },
    { [[hook.re("(\\w)=(\\w)"):gsub("a=b c=d", "%2%%%1", 1)]], "b%a c=d", 1 },
    { [[hook.re("\\w"):gsub("abc", { a = 1, b = false })]], "1bc", 3 },
    { [[hook.re("x*"):gsub("éx", "-")]], "-é--", 3 },
    { [[hook.re("a\\Kb"):gsub("abab", string.upper)]], "aBaB", 2 },
    { [[select(2, hook.re("\\w+"):gsub(("é word "):rep(300000), ""))]], 300000 },
    { [[hook.re("\\w+=\\d"):test(("ab "):rep(3000000) .. "a=1")]], true },
  }

  it(
    "lets loops and replacements use the same regex inside",
    function()
      assert.equal(
        "<ab><cd>",
        support.evaluate(
          project,
          [[
      local word, seen = hook.re "\\w+", ""
      for found in word:gmatch "ab cd" do
        seen = seen .. word:gsub(found, function(inner) return "<" .. word:match(" " .. inner) .. ">" end)
      end
      return seen]]
        )
      )
    end
  )

  raises {
    { [[hook.re "(a"]], "at offset 2" },
    { [[hook.re("a", "g")]], "flags" },
    { [[hook.re("a"):gsub("a", "%2")]], "group" },
    { [[hook.re("a"):gsub("a", "%")]], "group" },
    { [[hook.re("a"):test(nil)]], "string expected" },
    { [[hook.re("^(a+)+$"):test(("a"):rep(50) .. "b")]], "gave up" },
    { [[hook.re("^(a+)+$"):gsub(("a"):rep(5000) .. "b", "")]], "gave up" },
  }
end)

describe("hook.json", function()
  gives {
    {
      [[hook.json.encode { b = { 1, 2.5 }, a = "é\0\255", c = hook.json.null }]],
      '{"a":"é\\u0000\u{FFFD}","b":[1,2.5],"c":null}',
    },
    { [[hook.json.encode "\xED\xA0\x80"]], '"' .. ("\u{FFFD}"):rep(3) .. '"' }, -- a surrogate
    { [[hook.json.encode "\xC0\x80\xE0\x9F\xBF\xF0\x8F\xBF\xBF"]], '"' .. ("\u{FFFD}"):rep(9) .. '"' }, -- overlong
    { [[hook.json.encode "\xF4\x90\x80\x80"]], '"' .. ("\u{FFFD}"):rep(4) .. '"' }, -- past the last character
    { [[hook.json.encode {}, hook.json.encode(hook.json.array())]], "{}", "[]" },
    {
      [[hook.json.encode(hook.json.decode '{"z":[],\r\n"a":1e400,"n":12345678901234567890}')]],
      '{"z":[],"a":1e400,"n":12345678901234567890}',
    },
    { [[math.type(hook.json.decode "120000"), hook.json.decode "false"]], "integer", false },
    { [[hook.json.decode '\239\187\191 "\\ud83d\\ude00\\ud800"']], "😀\u{FFFD}" },
    {
      [[hook.json.encode({ a = { 1, { b = 'x", [\\' } }, c = {}, d = hook.json.array() }, { indent = 2 })]],
      '{\n  "a": [\n    1,\n    {\n      "b": "x\\", [\\\\"\n    }\n  ],\n  "c": {},\n  "d": []\n}',
    },
    {
      [[hook.json.encode(hook.json.decode '{ "z" : [ ],\r\n\t"a":1.50 }', { indent = 1 })]],
      '{\n "z": [],\n "a": 1.50\n}',
    },
    { [[hook.json.encode({ 1 }, { indent = 0 }), hook.json.encode("a", { indent = 2 })]], "[1]", '"a"' },
    { [[hook.json.encode(hook.secrets.redact { "a" })]], '["a"]' },
    { [[hook.json.decode "null" == hook.json.null]], true },
  }

  it("returns the place of a fault", function()
    for text, cause in pairs {
      ["'{\\n\"a\":}'"] = "line 2",
      ["''"] = "line 1",
      ["'1 2'"] = "line 1",
      ["('['):rep(1e5)"] = "deep",
    } do
      local value, problem = support.evaluate(project, "return hook.json.decode(" .. text .. ")")
      assert.is_nil(value)
      assert.contains(problem, cause)
    end
  end)

  it(
    "keeps a part's source after the whole is collected",
    function()
      assert.equal(
        '{"b":1.50,"a":[],"c":1}',
        support.evaluate(
          project,
          [=[
      local part = hook.json.decode(('[{"b":1.50,"a":[]}]'):rep(1) .. (" "):rep(99))[1]
      for _ = 1, 3 do collectgarbage() hook.json.decode(('"x"'):rep(1) .. (" "):rep(114)) end
      part.c = 1
      return hook.json.encode(part)]=]
        )
      )
    end
  )

  raises {
    { "hook.json.encode { f = print }", "`f`" },
    { "hook.json.encode({}, { indnet = 2 })", "`indent`" },
    { "hook.json.encode({}, { indent = true })", "number of spaces" },
    { "hook.json.encode({}, { indent = -1 })", "number of spaces" },
    {
      "hook.json.encode(hook.json.decode(('['):rep(900) .. ('1,'):rep(1e5) .. 1 .. (']'):rep(900)), { indent = 16 })",
      "too large",
    },
    { "hook.json.encode(0 / 0)", "finite" },
    { "hook.json.encode { 1, a = 2 }", "list" },
    { "hook.json.encode((function(list) list[1] = list return list end) {})", "holds itself" },
  }
end)

describe("hook.path", function()
  gives {
    {
      [[hook.path.resolve "a/../b", hook.path.resolve("../c", "/a/b"), hook.path.resolve "~/x"]],
      project:path "b",
      "/a/c",
      project:path "~/x",
    },
    {
      [[hook.path.inside("/a", "/a/b"), hook.path.inside("/a", "/a"), not hook.path.inside("/a", "/ab")]],
      "b",
      "",
      true,
    },
    { [[hook.path.parent "/a/b", hook.path.parent "/a", not hook.path.parent "/"]], "/a", "/", true },
    { [[hook.path.match("**/*.{c,h}", "a/b.h"), hook.path.match("*.c", "a/b.c")]], true, false },
    { [[hook.path.expand "a{b,c{d,e}}"]], { "ab", "acd", "ace" } },
  }
  raises { { [[hook.path.expand(("{a,b}"):rep(40))]], "1,024" } }

  it("resolves links, even on the way to a file that is not there", function()
    project:shell "ln -s ~ link"
    assert.equal(project:path "~/new/file", support.evaluate(project, "return hook.path.real 'link/new/file'"))
    assert.equal(project:path "~/file", support.evaluate(project, "return hook.path.real 'missing/../link/file'"))
  end)
end)

describe("hook.timeout", function()
  gives {
    { [[hook.timeout(1, math.max, 1, 2)]], true, 2 },
    {
      [[hook.timeout(0.01, function() while true do pcall(function() while true do end end) end end)]],
      false,
      "timeout",
    },
    { [[hook.timeout(0.01, function() coroutine.wrap(function() while true do end end)() end)]], false, "timeout" },
    { [[hook.timeout(0.05, hook.run, { "sleep", "20" })]], false, "timeout" },
    { [[hook.timeout(0.05, hook.timeout, 20, hook.run, { "sleep", "20" })]], false, "timeout" },
    { [[hook.timeout(4, hook.timeout, 0.05, hook.run, { "sleep", "20" })]], true, false, "timeout" },
    { [[select(2, hook.timeout(1, hook.remaining)) <= 1, hook.remaining() > 1]], true, true },
  }
  raises { { [[hook.timeout(1, error, "mine")]], "mine" } }
end)

describe("the module", function()
  gives {
    {
      [[hook.clip("ééééééé", 5), hook.clip("abcde", 5), not hook.clip("a\n\27\255"):find "[%c\255]"]],
      "éé...",
      "abcde",
      true,
    },
    {
      [[hook.clip "a\u{202E}b\u{2066}\u{2069}\u{200F}\u{61C}\u{9B}", hook.clip "שלום\u{200D}—\u{202F}"]],
      [[a\u202eb\u2066\u2069\u200f\u061c\u009b]],
      "שלום\u{200D}—\u{202F}",
    },
    { [[hook.project, hook.cwd, hook.home, hook.options]], project.root, project.root, project.home, {} },
  }
  raises { { "hook.gti", "`git`" } }
end)

describe("a standard library that has not been used yet", function()
  gives {
    { [[next(math) ~= nil, next(utf8, nil) ~= nil]], true, true },
    { [[(pcall(next, math, "pi"))]], true },
    { [[rawget(math, "maxinteger") ~= nil, getmetatable(os) == nil]], true, true },
    { [[rawset(math, "pi", 3).floor(1.5), math.pi]], 1, 3 },
    { [[setmetatable(table, { __index = { own = 1 } }).concat { "a", "b" }, table.own]], "ab", 1 },
    { [[setmetatable(table, nil).concat { "a" }]], "a" },
    { [[rawget(setmetatable(rawset(math, "pi", 3), {}), "pi"), getmetatable(math) ~= nil]], 3, true },
    { [[pairs(io) == next, pairs(coroutine)(coroutine) ~= nil]], true, true },
    { [[(pairs(setmetatable({}, { __pairs = function() return "own" end })))]], "own" },
  }
  raises { { "next(1)", "bad argument #1 to 'next'" }, { "rawget(math)", "bad argument #2 to 'rawget'" } }
end)

describe("a script that has used no global yet", function()
  for first_use, expected in pairs {
    ['local value = ("a"):rep(2)'] = "aa",
    ['local value = "7" // 2'] = "3",
    ['local value = 7 % "4"'] = "3",
    ['local value = -"7"'] = "-7",
    ['local value = require("string").upper "a"'] = "A",
    ['local value = require("luahook").log == print'] = "true",
    ["ipairs = nil; local value = rawget(_G, 'ipairs')"] = "nil",
    ["require = 5; local value = type(require)"] = "number",
  } do
    it("can start with " .. first_use, function()
      local app = support.hooks {
        ["PreToolUse.lua"] = first_use .. "\nreturn function() return { deny = tostring(value) } end",
      }
      assert.equal(expected, app:run(testing.bash "ls").reason)
    end)
  end
end)

describe("a command", function()
  it("spells out the characters that reorder text on a terminal", function()
    local app = support.hooks { ["PreToolUse.lua"] = support.returning [[{ deny = "a\u{202E}b" }]] }
    for _, flags in ipairs { "", "--json" } do
      local output = app:shell('"$LUAHOOK" try --bash ls ' .. flags)
      assert.contains(output.stdout .. output.stderr, [[a\u202eb]])
      assert.is_not.contains(output.stdout, "\u{202E}")
    end
  end)
end)

describe("assert.contains", function()
  it("fails when there is nothing to look for, or nothing to look in", function()
    assert.has_error(function() assert.contains("text", nil) end)
    assert.has_error(function() assert.is_not.contains("text", nil) end)
    assert.has_error(function() assert.contains(nil, "") end)
  end)
end)
