-- Reads what git prints.

---@class luahook.git.output
local M = {}

---@class luahook.GitFile
---@field path string From the top of the repository.
---@field status string Two letters, for the index and the work tree, as in `git status --short`.
---@field from string? The old path of a renamed or copied file.
---@field conflict true?

---@class luahook.GitStatus
---@field branch string? Nil on a detached head.
---@field commit string? Nil before the first commit.
---@field upstream string?
---@field ahead integer
---@field behind integer
---@field files luahook.GitFile[] Staged, changed, conflicted and untracked.

-- Each kind of entry has its path after so many fields.
local ENTRY = {
  ["1"] = "^1 (..) " .. ("[^ ]+ "):rep(6) .. "(.+)",
  ["2"] = "^2 (..) " .. ("[^ ]+ "):rep(7) .. "(.+)",
  ["u"] = "^u (..) " .. ("[^ ]+ "):rep(8) .. "(.+)",
  ["?"] = "^(%?) (.+)",
}

---@param status luahook.GitStatus
---@param line string
local function read_header(status, line)
  local name, value = line:match "^# branch%.(%a+) (.+)"
  if name == "oid" and value ~= "(initial)" then status.commit = value end
  if name == "head" and value ~= "(detached)" then status.branch = value end
  if name == "upstream" then status.upstream = value end
  if name == "ab" then
    local ahead, behind = value:match "^%+(%d+) %-(%d+)$"
    status.ahead, status.behind = math.tointeger(ahead) or 0, math.tointeger(behind) or 0
  end
end

---@param output string Of `git status --porcelain=v2 --branch -z`.
---@return luahook.GitStatus? status
---@return string? problem
function M.status(output)
  local status, at = { ahead = 0, behind = 0, files = {} }, 1
  local function next_record()
    local ending = output:find("\0", at, true)
    if not ending then return nil end
    local record = output:sub(at, ending - 1)
    at = ending + 1
    return record
  end
  for record in next_record do
    local kind = record:sub(1, 1)
    local letters, path = record:match(ENTRY[kind] or "^\0")
    if path then
      status.files[#status.files + 1] = {
        path = path,
        status = kind == "?" and "??" or (letters:gsub("%.", " ")),
        from = kind == "2" and next_record() or nil,
        conflict = kind == "u" or nil,
      }
    elseif kind == "#" then
      read_header(status, record)
    else
      return nil, "git status: printed an entry of an unknown form"
    end
  end
  if at == 1 or at <= #output then return nil, "git status: its output is cut off" end
  return status
end

---@class luahook.GitCommit
---@field hash string
---@field author string
---@field time integer Seconds since 1970.
---@field subject string

M.LOG_FORMAT = "--format=%H%x00%an%x00%at%x00%s"

---@param output string Of `git log -z` with `LOG_FORMAT`.
---@return luahook.GitCommit[]
function M.log(output)
  local commits, fields = {}, {}
  for field in output:gmatch "([^\0]*)\0?" do
    fields[#fields + 1] = field
  end
  for at = 1, #fields - 3, 4 do
    local hash, author, time, subject = table.unpack(fields, at, at + 3)
    commits[#commits + 1] = { hash = hash, author = author, time = math.tointeger(time) or 0, subject = subject }
  end
  return commits
end

return M
