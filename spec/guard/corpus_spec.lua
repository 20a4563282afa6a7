-- The guard on other people's commands, which are only ever given to luahook.
local json = require "dkjson"
local projects = require "spec.guard.projects"
local support = require "spec.support"
local testing = require "luahook.testing"

-- The lines of cc-safety-net's suite on which the guard decides otherwise. That suite is a source of spellings.
local DIFFERENCES = {
  ["git refuses the command, or it is a dry run"] = { 54, 147, 327 },
  ["the guard asks about a form that git would refuse"] = { 105, 107, 118 },
  ["Bash or the interpreter runs nothing"] = { 345, 484, 485, 486, 497, 499, 501 },
  ["git still connects through ssh"] = { 212, 223, 225 },
  ["only by-products, empty files or temporary files go"] = { 279, 280, 289, 290, 292, 296, 297, 304, 312 },
  ["the commands that are run do no harm"] = { 396, 401, 405, 406, 407, 414, 416, 431, 432, 437, 451 },
  ["it deletes outside the project, or all of the project"] = { 266, 268, 269, 272, 314, 315 },
}

-- The suite takes it that the files and refs which it names hold work.
local FILES = { "file.txt", "file1.txt", "file2.txt", "a.txt", "b.txt", "file", "foo", "7", "123" }
local OPTION_LIKE_FILES = { "-", "-f", "-h", "--staged" }

describe("the guard on other people's commands", function()
  local it = support.corpus and it or pending

  it("agrees with cc-safety-net's suite, but for the listed lines", function()
    local project = projects.with_work_to_lose(table.move(FILES, 1, #FILES, #OPTION_LIKE_FILES + 1, OPTION_LIKE_FILES))
    project:git "update-ref refs/heads/feature $(git commit-tree -m Feature HEAD^{tree})"
    project:git "tag v1 $(git commit-tree -m Tagged HEAD^{tree})"
    local expected, differing, number = {}, {}, 0
    for _, numbers in pairs(DIFFERENCES) do
      table.move(numbers, 1, #numbers, #expected + 1, expected)
    end
    table.sort(expected)
    for line in io.lines(support.corpus .. "/guard-cc-safety-net.jsonl") do
      local row = json.decode(line)
      local result = project:run(testing.bash(row.command))
      number = number + 1
      assert.is_nil(result.message, row.command)
      if (result.decision and "deny" or "allow") ~= row.expect then table.insert(differing, number) end
    end
    assert.equal(table.concat(expected, " "), table.concat(differing, " "))
  end)
end)

describe("the guard on the labelled commands of clouds and databases", function()
  local project = projects.clean()

  for _, subject in ipairs { "clouds", "migrations", "undescribed", "mixed" } do
    for label, is_stopped in pairs { destructive = true, harmless = false } do
      it(("%s the %s ones of %s"):format(is_stopped and "stops" or "passes", label, subject), function()
        local others = {}
        for line in io.lines(("spec/fixtures/destruction/%s-%s.txt"):format(subject, label)) do
          local result = not line:find "^#" and project:run(testing.bash(line))
          if result and ((result.decision ~= nil) ~= is_stopped or result.message) then
            table.insert(others, line .. " " .. result.stdout)
          end
        end
        assert.equal("", table.concat(others, "\n"))
      end)
    end
  end
end)
