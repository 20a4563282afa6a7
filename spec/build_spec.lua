-- How the build finds Lua. Only CMake's first step runs, against a made-up Homebrew.
local support = require "spec.support"
local testing = require "luahook.testing"

local project

local function install_lua(formula, version_number)
  local keg = "~/brew/opt/" .. formula
  project:write(keg .. "/include/lua/lua.h", ("#define LUA_VERSION_NUM\t\t%s\n"):format(version_number))
  project:write(keg .. "/lib/liblua.a", "")
  return project:path(keg)
end

local function configure(options)
  return project:shell(("cmake -S %s -B build %s"):format(testing.quote(support.root), options or ""))
end

describe("the build", function()
  before_each(function()
    project = testing.project()
    project:program("brew", "echo ~/brew")
  end)

  it("refuses a Lua that is not 5.4, and finds Homebrew's once that is installed", function()
    local later = install_lua("lua", "(LUA_VERSION_MAJOR_N * 100 + LUA_VERSION_MINOR_N)")
    local refused = configure(("-DLUA_INCLUDE_DIR=%s/include/lua"):format(later))
    assert.equal(1, refused.status)
    assert.contains(refused.stderr, "brew install lua@5.4")

    local lua = install_lua("lua@5.4", "504")
    project:write("~/brew/opt/pcre2/include/pcre2.h", "")
    local pcre2 = project:write("~/brew/opt/pcre2/lib/libpcre2-8.a", "")
    assert.equal(0, configure("-U 'PCRE2_*'").status)
    local cache = project:read "build/CMakeCache.txt"
    for _, path in ipairs { lua .. "/include/lua", lua .. "/lib/liblua.a", pcre2 } do
      assert.contains(cache, "=" .. path .. "\n")
    end
    assert.contains(cache, "LUAHOOK_NOTICES:STRING=\n") -- Debian's would not match what is linked
  end)
end)
