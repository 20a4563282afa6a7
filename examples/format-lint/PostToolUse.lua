-- Formats and lints a file of the project that the agent has written, and sends the findings back.
local hook = require "luahook"

---@param argv string[]
---@param path string
---@return string? findings
local function check(argv, path)
  local command = { table.unpack(argv) }
  command[#command + 1] = path
  local result = hook.run(command, { timeout = 12, max_output = 4000 })
  if not result or result.ok then return nil end
  if result.timed_out then return argv[1] .. " took too long, so the file is unchecked." end
  return ("%s reports:\n%s%s"):format(argv[1], result.stdout, result.stderr)
end

return {
  matcher = "Write|Edit",
  limits = { seconds = 30 },
  run = function(event)
    local path, notes = hook.path.real(event.tool_input.file_path), {}
    if not hook.path.inside(hook.path.real(hook.project), path) then return end
    for glob, tools in pairs(require "tools") do
      if hook.path.match(glob, path:match "[^/]*$") then
        local before = hook.fs.read(path)
        for _, argv in ipairs(tools) do
          notes[#notes + 1] = check(argv, path)
        end
        if hook.fs.read(path) ~= before then
          notes[#notes + 1] = "The file was formatted; read it before you edit it."
        end
      end
    end
    return notes[1] and table.concat(notes, "\n")
  end,
}
