local effects = require "spec.effects.support"
local support = require "spec.support"

describe("the built-in descriptions", function()
  it("are all well formed", function()
    local count, problems = support.evaluate(
      support.hooks(),
      [[local descriptions, count, problems = require "luahook.native.descriptions", 0, {}
        for name, json in pairs(descriptions.built_in()) do
          count, problems[name] = count + 1, descriptions.problem(json)
        end
        return count, problems]]
    )
    assert.is_true(count > 20)
    assert.same({}, problems)
  end)

  local with_corpus = support.corpus and it or pending
  with_corpus("cover 95% of the calls that agents made in ordinary work", function()
    local project = support.hooks()
    local commands, rows = effects.agent_calls(project)
    local total, described = 0, 0
    for index, list in ipairs(effects.of_commands(project, commands)) do
      total = total + rows[index].count
      if not effects.first_undescribed(list) then described = described + rows[index].count end
    end
    assert.is_true(described >= 0.95 * total, ("%d of %d"):format(described, total))
  end)
end)
