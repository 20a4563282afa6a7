-- Compressors replace each file by one with or without their suffix.
local SUFFIXES <const> = { gzip = ".gz", pigz = ".gz", bzip2 = ".bz2", xz = ".xz", lzma = ".lzma", zstd = ".zst" }
local UNPACKERS <const> = { gunzip = true, bunzip2 = true, unxz = true, unlzma = true, unzstd = true }

---@param command luahook.Command
---@param call luahook.Inspection
local function inspect(command, call)
  local program = command.program or ""
  local unpacks = UNPACKERS[program] or command:flag("-d", "--decompress", "--uncompress")
  if (unpacks or program == "pigz") and command:flag "-z" then call:unknown("gives the result another name", "-z") end
  local keeps = command:flag("-k", "--keep") or program:find "zstd" and not command:flag "--rm"
  local is_recursive = command:flag("-r", "--recursive")
  local extent = is_recursive and " recursive" or ""
  for _, file in ipairs(call.arguments) do
    if command:flag("-l", "-t", "--list", "--test") then
      call:add("read:names" .. extent, file, { follows_links = is_recursive or nil })
    elseif command:flag("-c", "--stdout", "--to-stdout") or file == "-" then
      call:add("read" .. extent, file, { follows_links = is_recursive or nil })
    else
      if command.globs and command.globs[file] then call:add("unknown:word", file) end -- Each match has its own result.
      -- With -r, the operand may be a folder or a file.
      call:add(is_recursive and "write recursive, delete:move partial" or keeps and "read:copy" or "delete:move", file)
      local result = unpacks and file:gsub("%.t[gbx]z2?$", ".tar.gz"):gsub("%.%w+$", "")
        or file .. (SUFFIXES[program] or ".gz")
      if unpacks and program:find "^b" and not file:find "%.t?bz2?$" then result = file .. ".out" end
      call:add(command:flag("-f", "--force") and "write:replace" or "write:create", command:value "-o" or result)
    end
  end
end

-- pigz's -T takes no value, so a separate one of xz passes for a file.
return {
  names = "gzip gunzip pigz bzip2 bunzip2 xz unxz lzma unlzma zstd unzstd",
  syntax = "abbreviates",
  options = [[-NUM -1 -2 -3 -4 -5 -6 -7 -8 -9 -c -d -e -f -k -l -n -q -r -t -v -z -o= -T? --stdout --to-stdout
    --decompress --uncompress --force --keep --list --quiet --recursive --test --verbose --fast --best --rm
    --threads=]],
  inspect = inspect,
}
