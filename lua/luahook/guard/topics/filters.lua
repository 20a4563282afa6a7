-- Programs such as grep and sed, whose first operand is a pattern or a program unless an option gave one.

---An option that is not known may shift the pattern into the files, so `object.key` counts only if it exists.
---Searching `*` is like searching the folder.
---@param command luahook.Command
---@param word string
local function is_file_name(command, word)
  if word == "*" then return false end
  local doubtful = not word:find "[/\0*]" and (word:find ".%.key$" or word:find ".%.env$")
  return not doubtful or require("luahook").fs.stat((command:path(word):gsub("\0", "?")))
end

---@param program string
local function only_searches(program)
  return program:find "grep$" or program == "rg" or program == "ag" or program == "ack"
end

---jq's --arg takes a second word, and yq may have a subcommand.
---@param command luahook.Command
local function operands_before_program(command)
  if command.program == "jq" then return #command:values("--arg", "--argjson") end
  local first = command.program == "yq" and command.operands[1]
  return (first == "e" or first == "ea" or first == "eval" or first == "eval-all") and 1 or 0
end

---@type luahook.guard.Topic
return {
  inspect = function(command, call)
    local question = "read"
    if only_searches(command.program) then
      if command:flag("-q", "-l", "-c", "--quiet", "--files-with-matches", "--count", "--files") then return end
      if command.program ~= "rg" and command:flag "-L" then return end
      for _, glob in ipairs(command:values("--include", "-g", "--glob")) do
        call:check("secrets", "search", glob)
      end
    elseif command:flag("-i", "--in-place", "--inplace") then
      question = "write"
    end
    local given = command:value("-e", "-f", "--regexp", "--expression", "--file", "--from-file")
      or command.program == "perl" and command:value "-E"
    for index = (given and 1 or 2) + operands_before_program(command), #command.operands do
      local word = command.operands[index]
      if is_file_name(command, word) then call:touch(command, question, word, true) end
    end
  end,
}
