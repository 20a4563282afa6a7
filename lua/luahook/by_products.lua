-- What a build, a package manager or an editor leaves behind, and can make again. Some names mean that everywhere.
-- Others, such as `build` or `out`, may hold somebody's work too, so they count only where git says as much.
local among = require "luahook.among"

local ALWAYS <const> = " node_modules bower_components __pycache__ .venv .tox .nox .eggs .mypy_cache .pytest_cache \z
  .ruff_cache .hypothesis .ipynb_checkpoints .cache .next .nuxt .svelte-kit .angular .astro .docusaurus .turbo \z
  .parcel-cache .vite .expo .nyc_output .pnpm-store .gradle .dart_tool .zig-cache zig-cache zig-out .stack-work \z
  dist-newstyle CMakeFiles DerivedData .sass-cache htmlcov "

local WHEN_UNTRACKED <const> = " build _build .build dist target obj coverage venv Pods storybook-static \z
  test-results playwright-report _site "

local WHEN_IGNORED <const> = " bin out .output tmp temp .tmp log logs cache vendor deps gen .terraform "

local ENDINGS <const> = " pyc pyo o a so dylib class gcda gcno tsbuildinfo log pid tmp orig rej swp swo prof pprof "

local FILES <const> = " .DS_Store Thumbs.db .coverage .eslintcache .stylelintcache coverage.out coverage.xml \z
  lcov.info nohup.out a.out "

---How an ELF, Mach-O or WebAssembly file starts.
local COMPILED <const> = " \x7fELF \xcf\xfa\xed\xfe \xca\xfe\xba\xbe \0asm "

---@class luahook.by_products
local M = {}

---@param name string A folder's own name.
---@param state? "untracked"|"ignored"|string What git says of the folder as a whole, if that is known.
---@return boolean
function M.is_folder(name, state)
  if among(name, ALWAYS) or name:find "%.egg%-info$" or name:find "^cmake%-build%-" then return true end
  if state ~= "untracked" and state ~= "ignored" then return false end
  if among(name, WHEN_UNTRACKED) then return true end
  return state == "ignored" and (among(name, WHEN_IGNORED) or name:find "^build[-_]" ~= nil)
end

---@param name string A file's own name.
---@return boolean
function M.is_file(name)
  local ending = name:match "%.([^.]*)$"
  return among(name, FILES) or among(ending, ENDINGS) or name:find ".~$" ~= nil
end

---Whether a path is a folder of by-products, or lies in one.
---@param path string From the project, or from the topmost folder that `state` is true of.
---@param state? "untracked"|"ignored"|string
---@return boolean
function M.holds(path, state)
  for name in path:gmatch "[^/]+" do
    if M.is_folder(name, state) then return true end
  end
  return false
end

---Whether a file has no content, or is a compiled program. This opens the file, so ask about its name first.
---@param path string
---@return boolean
function M.is_empty_or_compiled(path)
  local start = require("luahook.native.files").read_part(path, 0, 4)
  return start == "" or among(start, COMPILED)
end

return M
