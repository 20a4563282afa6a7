local support = require "spec.support"

describe("the generated reference", function()
  it("agrees with the source", function()
    for path, text in pairs(require "spec.tools.docs.pages") do
      assert(support.read(path) == text, path .. " is out of date. Run ./dev docs")
    end
  end)
end)
