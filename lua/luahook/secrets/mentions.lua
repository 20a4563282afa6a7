-- Finds the secrets in the files that a prompt mentions with `@`. The client attaches those files by itself, with no
-- tool call whose output could be redacted.
local files = require "luahook.native.files"
local hook = require "luahook"
local known = require "luahook.secrets.known"
local lists = require "luahook.lists"
local secret_files = require "luahook.secret_files"
local values = require "luahook.secrets.values"

local MOST_BYTES_OF_FILE <const> = 1 << 20

---Gemini CLI puts what it attaches into the prompt, after this line. That may be a folder's files, or a file that it
---has found from a part of the name.
local GEMINI_ATTACHMENTS <const> = "\n--- Content from referenced files ---"

---A name in quotes, or one whose spaces are escaped.
local MENTION <const> = [[(?<![\w@]) @ (?| " ([^"\n\0]{1,4096}+) " | ((?: \\[ ] | [^\s\0] ){1,1024}+) )]]

---A mention may end in a range of lines, or in the punctuation of its sentence.
---@param mention string
---@return string? path
local function file_named_by(mention)
  local name = mention:gsub("\\ ", " ")
  for _, candidate in ipairs { name, name:match "^[^#]*", name:match "^[^#]*[%w_\128-\255]" } do
    local path = hook.path.resolve(candidate, hook.cwd)
    if (hook.fs.stat(path) or {}).type == "file" then return path end
  end
end

---@param path string
---@return string[] names
local function secrets_in(path)
  local content = files.read_part(path, 0, MOST_BYTES_OF_FILE) or ""
  local _, names = known.redact(content)
  if names[1] or not secret_files.is_secret(path) then return names end
  -- A secret file outside the project is not among the known ones.
  local own = values.none()
  values.add_from_file(own, hook.path.real(path), content)
  return lists.keys(own.names)
end

---@param prompt string
---@return string? what The first attachment that holds a secret.
---@return string[] names Of its secrets.
return function(prompt)
  local typed_size = (prompt:find(GEMINI_ATTACHMENTS, 1, true) or #prompt + 1) - 1
  local seen = {}
  for mention in hook.re(MENTION, "x"):gmatch(prompt:sub(1, typed_size)) do
    local path = file_named_by(mention)
    if path and not seen[path] then
      seen[path] = true
      local names = secrets_in(path)
      if names[1] then return path, names end
    end
  end
  local _, names = known.redact(prompt:sub(typed_size + 1))
  return names[1] and "a file" or nil, names
end
