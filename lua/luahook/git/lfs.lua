-- Tells which files of Git LFS only seem modified. Git runs here without its filters, so it compares such a file with
-- the pointer that the index holds for it. The pointer has the size and the SHA-256 of the real content.

local command = require "luahook.git.command"
local files = require "luahook.native.files"
local programs = require "luahook.native.programs"

local FILES_AT_ONCE <const> = 200

---@param root string
---@param blanked string[]
---@return { path: string, blob: string }[] suspects Those whose times differ from the index's, and whose modes do not.
local function find_suspects(root, blanked)
  local arguments = { "diff-files", "--raw", "-z", "--ignore-submodules", "--", ":(attr:filter=lfs)" }
  local output, suspects = command.run(root, arguments, blanked) or "", {}
  for old_mode, new_mode, blob, letter, path in output:gmatch ":(%d+) (%d+) (%x+) %x+ (%u)\0([^\0]+)\0" do
    if letter == "M" and old_mode == new_mode then table.insert(suspects, { path = path, blob = blob }) end
  end
  return suspects
end

---@param root string
---@param suspects { path: string, blob: string }[]
---@return table<string, string> hashes By path, from the pointers of the files that still have their size.
local function expected_hashes(root, suspects)
  local blobs = require("luahook.lists").map(suspects, function(suspect) return suspect.blob .. "\n" end)
  local output, hashes, at = command.run(root, { "cat-file", "--batch" }, nil, table.concat(blobs)) or "", {}, 1
  for _, suspect in ipairs(suspects) do
    local length, first = output:match("^%x+ blob (%d+)\n()", at)
    if not length then break end
    at = first + tonumber(length) + 1
    local hash, size = output:match("^version [^\n]+\noid sha256:(%x+)\nsize (%d+)\n", first)
    if hash and (files.stat(root .. "/" .. suspect.path) or {}).size == tonumber(size) then
      hashes[suspect.path] = hash
    end
  end
  return hashes
end

---@param root string
---@param paths string[]
---@return string[] hashes In the same order; none where a file cannot be read.
local function sha256(root, paths)
  local argv = programs.which "sha256sum" and { "sha256sum" } or { "shasum", "-a", "256" }
  for _, path in ipairs(paths) do
    table.insert(argv, "./" .. path)
  end
  local result, hashes = programs.run(argv, { cwd = root }), {}
  for hash in (result and result.ok and result.stdout or ""):gmatch "\\?(%x+) [^\n]*\n" do
    table.insert(hashes, hash)
  end
  return hashes
end

---A file that cannot be compared stays modified.
---@param root string
---@param blanked string[] The settings of the filters.
---@return table<string, true> unchanged By path.
return function(root, blanked)
  local suspects, unchanged = find_suspects(root, blanked), {}
  if not suspects[1] then return unchanged end
  local expected = expected_hashes(root, suspects)
  local paths = require("luahook.lists").keys(expected)
  for first = 1, #paths, FILES_AT_ONCE do
    local group = table.move(paths, first, math.min(#paths, first + FILES_AT_ONCE - 1), 1, {})
    for index, hash in ipairs(sha256(root, group)) do
      if hash == expected[group[index]] then unchanged[group[index]] = true end
    end
  end
  return unchanged
end
