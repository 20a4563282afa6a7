-- Ranks lessons by the words that they share with a prompt. A word counts for more the fewer lessons hold it.

local WORD = "[a-z0-9_\128-\255]+"
local COMMON = [[ all and any are but can did does for from has have how into its not now one out please should
  than that the then there they this use was what when which why will with you your ]]

---@param lessons string[]
---@param prompt string
---@return string[] matching The best first; of equals, the newest.
return function(lessons, prompt)
  local holders = {} -- for each word of the prompt, the lessons that hold it
  for word in prompt:sub(1, 4000):lower():gmatch(WORD) do
    if #word > 2 and not COMMON:find("%s" .. word .. "%s") then holders[word] = {} end
  end
  for index, lesson in ipairs(lessons) do
    for word in lesson:lower():gmatch(WORD) do
      local list = holders[word]
      if list and list[#list] ~= index then list[#list + 1] = index end
    end
  end

  local scores, ranked = {}, {}
  for _, list in pairs(holders) do
    for _, index in ipairs(list) do
      if not scores[index] then ranked[#ranked + 1] = index end
      scores[index] = (scores[index] or 0) + math.floor(1000 * math.log(1 + #lessons / #list))
    end
  end
  table.sort(ranked, function(a, b) return scores[a] > scores[b] or scores[a] == scores[b] and a < b end)
  for place, index in ipairs(ranked) do
    ranked[place] = lessons[index]
  end
  return ranked
end
