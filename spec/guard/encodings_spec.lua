-- The way in which an editor has saved a file never weakens the guard's verdict.
local projects = require "spec.guard.projects"
local testing = require "luahook.testing"

local function with_crlf(text) return (text:gsub("\n", "\r\n")) end

local function as_utf16(text, unit)
  local units = { unit:pack(0xFEFF) }
  for _, character in utf8.codes(with_crlf(text)) do
    units[#units + 1] = unit:pack(character)
  end
  return table.concat(units)
end

local FORMS = {
  ["as it is"] = function(text) return text end,
  ["with a BOM and CRLF"] = function(text) return "\u{FEFF}" .. with_crlf(text) end,
  ["with CR alone"] = function(text) return (text:gsub("\n", "\r")) end,
  ["with no final newline"] = function(text) return (text:gsub("\n$", "")) end,
  ["as UTF-16LE"] = function(text) return as_utf16(text, "<I2") end,
  ["as UTF-16BE"] = function(text) return as_utf16(text, ">I2") end,
}

-- A file, its text, a command that uses it, and the rule that stops that.
local CASES = {
  { "package.json", '{"about": "a • b",\n"scripts": {"clean": "rm -r data"}}\n', "npm run clean", "delete-work" },
  { "Makefile", "clean:\n\trm -r data\n", "make clean", "delete-work" },
  { "justfile", "clean:\n  rm -r data\n", "just clean", "delete-work" },
  { "clean.sh", "#!/bin/sh\n# café\nif true; then\n  rm -r data\nfi\n", "./clean.sh", "delete-work" },
  { "push.sh", "git push --force\n", "bash push.sh", "git-push-force" },
  { "clean.py", 'import shutil\nshutil.rmtree("data")\n', "python3 clean.py", "delete-work" },
  { "reset.sql", "-- Old\nDROP TABLE users;\n", "sqlcmd -i reset.sql", "database-drop" },
  { ".env", 'KEY="first\nq7Zk29xLm4Pw81Vt5Rb3\n"\n', "cut -d= -f1 .env", "secret-read" },
}

describe("the guard, on a file that is saved", function()
  local project = projects.clean()
  project:write("data/rows.csv", "the only copy")
  local function bash(command) return project:run(testing.bash(command)) end

  for form, save in pairs(FORMS) do
    it(form .. ", sees what it does", function()
      for _, case in ipairs(CASES) do
        project:write(case[1], save(case[2]))
        projects.assert_stopped(bash(case[3]), case[4])
      end
    end)
  end

  it("with CRLF, also sees what a shell does with the CR", function()
    project:write("joined.sh", "echo \\\r\nrm -r data other\r\n")
    projects.assert_stopped(bash "bash joined.sh", "delete-work")
  end)

  it("with CR alone, knows that a search prints every line", function()
    project:write(".env", "PORT=80\r\nAPI_KEY=abc\r\n")
    assert.silent(bash "grep ^PORT= .env")
    project:write(".env", "PORT=80\rAPI_KEY=abc\r")
    projects.assert_stopped(bash "grep ^PORT= .env", "secret-read")
  end)
end)
