-- Stands in for a program or subcommand that has no description. Such a program may be a wrapper, so a described command
-- among its first words is listed too, as a guess.

local MOST_WORDS_TRIED <const> = 8

---Their names are everyday words, which other programs use for subcommands of their own.
local TOO_COMMON <const> = " test install set export source time watch exec command env open link "

---@param command luahook.Command
---@param call luahook.Inspection
local function guess_wrapped_command(command, call)
  local words = command.words
  for position = 2, math.min(#words - 1, MOST_WORDS_TRIED) do
    local word = words[position]
    if word:find "^%a[%w.-]*$" and not TOO_COMMON:find(" " .. word .. " ", 1, true) and call:describes(word) then
      return call:run_words({ table.unpack(words, position) }, { guessed = true })
    end
  end
end

return { names = "(undescribed)", inspect = guess_wrapped_command }
