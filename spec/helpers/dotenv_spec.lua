local packs = require "spec.support.packs"
local support = require "spec.support"

local function read(content)
  return support.evaluate(support.hooks({}, { [".env"] = content }), "return hook.dotenv.read()")
end

local function utf16(text, format)
  local units = {}
  for _, code in utf8.codes("\u{FEFF}" .. text) do
    local high, low = 0xD800 + (code - 0x10000 >> 10), 0xDC00 + (code & 0x3FF)
    units[#units + 1] = code < 0x10000 and format:pack(code) or format:pack(high) .. format:pack(low)
  end
  return table.concat(units)
end

describe("hook.dotenv", function()
  it("reads each way to write a value, and expands nothing", function()
    local text = [[
# A comment
PLAIN=first
PLAIN=a b
  export SPACED = c   # why
HASH=a#b
EMPTY=
ONLY_COMMENT= # nothing
INHERITED

SINGLE='a\n # $(id)' # why
DOUBLE="a\n\"b\" \\ \$ ${HOME} C:\dir"
LINES="one
two"
url.main=https://example.com/?a=b]]
    assert.same({
      PLAIN = "a b",
      SPACED = "c",
      HASH = "a#b",
      EMPTY = "",
      ONLY_COMMENT = "",
      SINGLE = "a\\n # $(id)",
      DOUBLE = 'a\n"b" \\ $ ${HOME} C:\\dir',
      LINES = "one\ntwo",
      ["url.main"] = "https://example.com/?a=b",
    }, read(text))
  end)

  it("gives the same however an editor saved the file", function()
    local text = 'A=é😀\r\n\r\nB="x\r\ny"\r\n'
    for _, saved in ipairs { text, "\u{FEFF}" .. text, text:gsub("\n", ""), utf16(text, "<I2"), utf16(text, ">I2") } do
      assert.same({ A = "é😀", B = "x\ny" }, read(saved))
    end
  end)

  it("names a bad line by its number, and does not quote it", function()
    assert.equal(".env:3: this is not NAME=value; start a comment with #", select(2, read 'A="1\n2"\nprivate words'))
    assert.contains(select(2, read 'A="private\nB="2"'), ".env:1: the value does not end with the quote")
    assert.contains(select(2, read(nil)), ".env")
  end)

  it("lists the entries after a bad line too", function()
    local entries = support.evaluate(support.hooks(), [[return hook.dotenv.entries 'A="1\nB="2"']])
    assert.same({ line = 2, name = "B", value = "2" }, entries[2])
  end)

  it("works in a pack that may read the file, and in no other #linux", function()
    for grant, expected in pairs { [".env"] = "1", ["README.md"] = false } do
      local project = packs.granted { read = { grant } }
      project:write(".env", "A=1")
      local body = "local ok, variables = pcall(hook.dotenv.read) return ok and variables and variables.A or false"
      assert.equal(expected, packs.evaluate(project, body)[1])
    end
  end)
end)
