local effects = require "spec.effects.support"
local support = require "spec.support"

-- The commands that have a `destroy` effect, and the others.
local function sorted(project, commands)
  local destructive, others = {}, {}
  for index, list in ipairs(effects.of_commands(project, commands)) do
    local destroys = false
    for _, effect in ipairs(list) do
      destroys = destroys or effect.kind == "destroy"
    end
    table.insert(destroys and destructive or others, commands[index])
  end
  return destructive, others
end

for _, subject in ipairs { "clouds", "migrations", "undescribed" } do
  local function commands_in(name)
    local commands = {}
    for line in io.lines(("spec/fixtures/destruction/%s-%s.txt"):format(subject, name)) do
      if not line:find "^#" then commands[#commands + 1] = line end
    end
    assert.is_true(#commands > 5)
    return commands
  end

  describe("the labelled commands of " .. subject, function()
    it("destroy where they are labelled destructive", function()
      local _, missed = sorted(support.hooks(), commands_in "destructive")
      assert.equal("", table.concat(missed, "\n"))
    end)

    it("destroy nothing where they are labelled harmless", function()
      local mistaken = sorted(support.hooks(), commands_in "harmless")
      assert.equal("", table.concat(mistaken, "\n"))
    end)
  end)
end

describe("a guess that an undescribed program destroys", function()
  effects.specify { { "acme users purge", "unknown:program acme", "destroy program:acme/purge guessed" } }

  local with_corpus = support.corpus and it or pending
  with_corpus("is never made about the calls that agents made in ordinary work", function()
    local project = support.hooks()
    local commands = effects.agent_calls(project)
    for index, list in ipairs(effects.of_commands(project, commands)) do
      for _, effect in ipairs(list) do
        assert.is_false(effect.kind == "destroy" and effect.guessed == true, commands[index])
      end
    end
  end)
end)
