-- Measures redaction by value: how many freshly generated keys of each kind are found, and how many places change in
-- ordinary source. It runs only where $LUAHOOK_SOURCES names a file that lists the sources, one a line.
local secrets = require "spec.secrets.support"
local support = require "spec.support"

local LOWER, DIGITS = "abcdefghijklmnopqrstuvwxyz", "0123456789"
local BASE62, HEX = LOWER .. LOWER:upper() .. DIGITS, DIGITS .. "abcdef"
local KEYS_OF_A_KIND, BYTES_IN_A_CALL = 1000, 4 << 20

local WORDY_PASSWORDS = "PGPASSWORD=shop\nSMTP_PASS=default\nAPP_SECRET=local-dev\nQUEUE_URL=amqp://app:app@queue\n"

local KINDS = {
  { "12 letters and digits", BASE62, 12 },
  { "12 with symbols", BASE62 .. "!#%&*@^", 12 },
  { "16 letters and digits", BASE62, 16 },
  { "16 small letters", LOWER, 16 },
  { "20 capitals and digits", LOWER:upper() .. "234567", 20 },
  { "24 letters and digits", BASE62, 24 },
  { "32 hexadecimal", HEX, 32 },
  { "40 hexadecimal", HEX, 40 },
  { "40 base64", BASE62 .. "+/", 40 },
}

local sources = os.getenv "LUAHOOK_SOURCES"
if not sources then return pending "redaction's rates need LUAHOOK_SOURCES" end

math.randomseed(1)

local function generate(kind)
  local function character()
    local at = math.random(#kind[2])
    return kind[2]:sub(at, at)
  end
  return (("."):rep(kind[3]):gsub(".", character))
end

local function assignments(kind, count)
  local lines = {}
  for index = 1, count do
    lines[index] = ("KEY_%d=%s\n"):format(index, generate(kind))
  end
  return table.concat(lines)
end

local function project_with(dotenv) return secrets.project({ "PostToolUse/secrets.lua" }, { [".env"] = dotenv }) end

local function count_marks(text) return select(2, text:gsub("%[redacted [%w_]+%]", "")) end

it("finds generated keys", function()
  for _, kind in ipairs(KINDS) do
    local text = assignments(kind, KEYS_OF_A_KIND)
    local found = count_marks(secrets.shown(project_with(text), text))
    print(("%-24s %d of %d"):format(kind[1], found, KEYS_OF_A_KIND))
    assert.is_true(kind[3] < 24 or found == KEYS_OF_A_KIND)
  end
end)

it("changes no ordinary source", function()
  local dotenv = support.read "spec/fixtures/secrets/ordinary.txt" .. WORDY_PASSWORDS
  for _, kind in ipairs(KINDS) do
    dotenv = dotenv .. assignments(kind, 10)
  end
  local project, batch, size, files, lines, changed = project_with(dotenv), {}, 0, 0, 0, 0
  local function send()
    local text = table.concat(batch) .. dotenv
    changed = changed + count_marks(secrets.shown(project, text)) - count_marks(table.concat(batch))
    changed = changed - count_marks(secrets.shown(project, dotenv))
    batch, size = {}, 0
  end
  for path in io.lines(sources) do
    local text = support.read(path)
    if utf8.len(text) then
      batch[#batch + 1], size = text, size + #text
      files, lines = files + 1, lines + select(2, text:gsub("\n", ""))
    end
    if size > BYTES_IN_A_CALL then send() end
  end
  send()
  print(("%d replacements in %d lines of %d files"):format(changed, lines, files))
  assert.equal(0, changed)
end)
