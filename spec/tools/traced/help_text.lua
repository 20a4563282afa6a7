-- Reads the options out of a program's help, in the layouts of getopt, argparse, clap, cobra, yargs and BSD's usage lines.
-- Each option gets { value = ..., placeholder = ..., explanation = ... }. Its `value` is "=" if it takes the next word,
-- "joined" if its value follows `=`, "?" if it may have one in the same word, "" if it takes none, and "unsure" where the
-- help does not tell.

local DEEPEST_INDENT = 12

local function value_after(rest)
  if rest:find "^=true" or rest:find "^=false" or rest:find "^=%[%u+%]" or rest:find "^ %l+%[=" then return "?" end
  if rest:find "^%[" then return "?" end
  if rest:find "^ [[(]" or rest:find "^ %u%l" then return "unsure" end
  if rest:find "^=" then return "joined" end
  return rest:find "^ ?[<%w{\"'$@]" and "=" or ""
end

-- Reads a line such as "  -n, --lines=[-]NUM   print the first NUM lines". Returns the names and what they share.
local function read_entry(line)
  local whole = line:match "^%s+(%-.*)" or line:match "^(%-%-?%w.*  .*)"
  if not whole or #line - #whole > DEEPEST_INDENT then return nil end
  if whole:find "^[^ ]+,? and " or whole:find "^[^ ]+, [^ ]+,? and " then return nil end
  whole = whole:gsub(" or %-", ", -"):gsub("\t", "  "):gsub("^(%-%w),? +%-%-", "%1, --"):gsub("%[no%-%]", "")
  local head, explanation = whole:match "^(.-)  +(.*)"
  local names, option = {}, { value = "", placeholder = "", explanation = explanation or "" }
  for name, rest in (" " .. (head or whole)):gsub(" ?[,|] ?%-", "\1 -"):gmatch " (%-%-?%w[%w_.-]*)([^\1]*)" do
    -- A single space may be all that stands before the explanation.
    if rest:find "^ %a+ %a" or rest:find "^ %u%l+ " then rest = rest:match "^ %u%u+%f[%A]" or "" end
    names[#names + 1] = name:gsub("%.+$", "")
    if value_after(rest) ~= "" then
      option.value, option.placeholder = value_after(rest), rest
    end
  end
  return names, option
end

-- yargs shows no placeholder, and names the type after the explanation.
local function read_type(option)
  if option.value ~= "" then return end
  local text = option.explanation
  if text:find "%[string%]" or text:find "%[number%]" or text:find "%[array%]" or text:find "%[choices:" then
    option.value = "="
  end
end

-- Reads a usage line such as "ssh [-46A] [-b address] [-w|--workspace <name>]".
local function read_usage(text, options)
  for bundle in text:gmatch "%[%-(%w%w%w+)%]" do
    for letter in bundle:gmatch "." do
      options["-" .. letter] = options["-" .. letter] or { value = "", placeholder = "", explanation = "" }
    end
  end
  for names, rest in text:gmatch "%[(%-[%w|-]+)([^][\n]*%]?)" do
    local placeholder = rest:match "^ [<%w][^] ]*" or ""
    for name in names:gmatch "%f[^|%z]%-[%w-]+" do
      if (#name == 2 or name:find "^%-%-") and (placeholder ~= "" or rest:find "^%]") then
        local value = placeholder == "" and "" or "="
        options[name] = options[name] or { value = value, placeholder = placeholder, explanation = "" }
      end
    end
  end
end

return function(help)
  local text = help:gsub("\27%[[%d;]*m", ""):gsub(".\8", ""):gsub("\r", "")
  local options, latest = {}, nil
  -- npm shows values only in its usage lines.
  if text:find "npm help" then read_usage(text, options) end
  for line in text:gmatch "[^\n]+" do
    local names, option = read_entry(line)
    for _, name in ipairs(names or {}) do
      options[name] = options[name] or option
    end
    if names then
      latest = option
    elseif latest and line:find "^%s" then
      latest.explanation = latest.explanation .. line:gsub("%s+", " ")
    else
      latest = nil
    end
  end
  local shows_values = false
  for _, option in pairs(options) do
    read_type(option)
    shows_values = shows_values or option.value ~= ""
  end
  for _, option in pairs(shows_values and {} or options) do
    option.value = "unsure"
  end
  if not next(options) then read_usage(text, options) end
  return options
end
