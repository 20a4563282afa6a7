-- Tells the agent where the project stands. The model is charged for this on every turn, so each list is cut short,
-- which keeps the whole under 2,000 characters.
local hook = require "luahook"

local WIDTH = 72

-- An empty box, after a bullet or a number if there is one. `\h` is any kind of space, the no-break space too.
local OPEN_BOX = [[^\h*+(?:[-*+]|\d++[.)])?\h*+\[\h*+\]\h++]]

---@generic T
---@param lines string[]
---@param title string
---@param items T[]
---@param most integer
---@param describe fun(item: T): string
local function add_list(lines, title, items, most, describe)
  if #items == 0 then return end
  lines[#lines + 1] = title
  for index = 1, math.min(#items, most) do
    lines[#lines + 1] = "  " .. hook.clip(describe(items[index]), WIDTH)
  end
  if #items > most then lines[#lines + 1] = ("  and %d more"):format(#items - most) end
end

---@param git luahook.GitStatus
---@return string
local function position(git)
  local text = git.branch and "On branch " .. hook.clip(git.branch, WIDTH) or "On a detached HEAD"
  if not git.commit then text = text .. ", with no commit yet" end
  if git.upstream then
    text = ("%s, %d ahead of and %d behind %s"):format(text, git.ahead, git.behind, hook.clip(git.upstream, WIDTH))
  end
  return text .. (#git.files == 0 and ". Nothing is changed." or ".")
end

---@param lines string[]
local function add_git(lines)
  if not hook.git.root() then return end
  local in_time, git, problem = hook.timeout(hook.remaining() / 2, hook.git.status)
  if in_time and git then
    lines[#lines + 1] = position(git)
    add_list(
      lines,
      ("Changed files (%d):"):format(#git.files),
      git.files,
      8,
      function(file) return file.status .. " " .. file.path end
    )
  else
    lines[#lines + 1] = "The git status is unknown: " .. hook.clip(problem or "timeout", 2 * WIDTH)
  end
  add_list(
    lines,
    "Recent commits:",
    hook.git.log { count = 4 } or {},
    4,
    function(commit) return commit.hash:sub(1, 7) .. " " .. commit.subject end
  )
end

---@param lines string[]
---@param path string
---@param most integer
local function add_tasks(lines, path, most)
  if not hook.fs.stat(path) then return end
  local content, problem = hook.fs.lines(path)
  if not content then lines[#lines + 1] = "Tasks not read: " .. hook.clip(problem or "", 2 * WIDTH) end
  local open_box = hook.re(OPEN_BOX)
  local tasks, in_code = {}, false
  for _, line in ipairs(content or {}) do
    if line:find "^%s*```" or line:find "^%s*~~~" then in_code = not in_code end
    local _, box_end = open_box:find(line)
    if box_end and box_end < #line and not in_code then tasks[#tasks + 1] = line:match(".*%S", box_end + 1) end
  end
  add_list(lines, ("Open tasks in %s (%d):"):format(path, #tasks), tasks, most, function(task) return task end)
end

return function()
  local lines = {}
  add_git(lines)
  add_tasks(lines, "TODO.md", 5)
  add_tasks(lines, "~/.claude/tasks.md", 3)
  return lines[1] and table.concat(lines, "\n")
end
