local testing = require "luahook.testing"

describe("npm-to-pnpm", function()
  local project = testing.project()

  for before, after in pairs {
    ["cd web  &&  CI=1 npm test # npm"] = "cd web  &&  CI=1 pnpm test # npm",
    ["npm ci; echo npm | sh -c 'npm run a'"] = "pnpm install --frozen-lockfile; echo npm | sh -c 'pnpm run a'",
    ['for p in a b; do sudo npm i "$p"; done'] = 'for p in a b; do sudo pnpm i "$p"; done',
    ["for a in ci test; do npm $a; done"] = "for a in ci test; do pnpm $a; done",
  } do
    it("rewrites " .. before, function()
      local result = project:run(testing.bash(before))
      assert.equal(after, result.input.command)
      assert.is_nil(result.decision)
    end)
  end

  it(
    "refuses a variable that is npm only at times",
    function() assert.denies(project:run(testing.bash "for tool in npm yarn; do $tool test; done"), "pnpm") end
  )

  it("leaves other text alone", function() assert.silent(project:run(testing.bash "git commit -m 'npm test'")) end)

  it("refuses where it cannot rewrite", function() assert.denies(project:run(testing.bash "{npm,test}"), "pnpm") end)
end)
