-- The walk has a budget of steps that grows with the text, and gives up once it is spent. So a large call that gets all
-- of its effects was worked out in linear time.
local support = require "spec.support"
local testing = require "luahook.testing"

local COUNT = 10000

-- The start, the part that is repeated with `#` for its number, the end, and the effects that each part has.
local CASES = {
  { "", "cat a#; ", "", 1 },
  { "", "grep -f a# | ", "cat", 1 },
  { "grep ", "-f a# ", "", 1 },
  { "git commit ", "-m a# -n ", "", 1 },
  { "rm -r ", "a# ", "", 1 },
  { "cp ", "a# ", "src", 2 },
  { "", "echo a > f#; ", "", 1 },
  { "cd missing; ", "echo a > f#; ", "", 3 },
  { "", "cd src; touch a#; cd ..; ", "", 3 },
  { "echo ", "$A# ", "", 1 },
  { "n=0; ", "n=$((n + #)); cat a; ", "", 1 },
  { "case $x in ", "a#) cat a#;; ", "esac", 1 },
  { "[[ ", "-f a# && ", "a ]]", 1 },
}

describe("hook.effects() keeps up with 10,000 of", function()
  local project = support.hooks({ ["luahook.json"] = '{"limits": {"seconds": 50}}' }, { ["src/a.c"] = "" })
  for _, case in ipairs(CASES) do
    it(case[1] .. case[2] .. case[3], function()
      local parts = {}
      for index = 1, COUNT do
        parts[index] = case[2]:gsub("#", index)
      end
      local call = testing.bash(case[1] .. table.concat(parts) .. case[3])
      assert.equal(case[4], support.evaluate(project, "return #hook.effects()", call) // COUNT)
    end)
  end
end)
