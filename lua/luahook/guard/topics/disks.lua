-- Programs that format or partition a disk. Plain writes to one are in protected.lua.
local among = require "luahook.guard.among"

local PARTED_CHANGES = " mklabel mktable mkpart rm resizepart "

---@param command luahook.Command
local function changes_disk(command)
  local program, first = command.program or "", (command.operands[1] or ""):lower()
  if program == "wipefs" then
    return command:flag("-a", "--all", "-o", "--offset") and not command:flag("-n", "--no-act")
  end
  if program == "cryptsetup" then return first == "luksformat" or first == "erase" or first == "lukserase" end
  if program == "nvme" then return first == "format" or first == "sanitize" end
  if program == "badblocks" then return command:flag "-w" end
  if program == "hdparm" then return command:flag("--security-erase", "--security-erase-enhanced") end
  if program == "mdadm" then return command:flag("--zero-superblock", "--create", "-C") end
  if program == "zpool" or program == "zfs" then return first == "destroy" and not command:flag "-n" end
  if program == "diskutil" then return first:find "erase" or first:find "disk$" and not first:find "mount" end
  if program == "parted" then
    for _, word in ipairs(command.operands) do
      if among(word, PARTED_CHANGES) then return true end
    end
    return false
  end
  if program:find "disk$" then return not command:flag("-l", "--list", "-p", "--print", "-d", "--dump") end
  return program ~= "dd"
end

---A snapshot's name has an `@`.
---@param command luahook.Command
---@param word string
local function names_volume(command, word)
  return among(command.program, " lvremove vgremove zpool zfs ") and word ~= "destroy" and not word:find "[@\0]"
end

---@type luahook.guard.Topic
return {
  {
    id = "disk-format",
    verdict = "deny",
    reason = "this destroys what is on the disk. Work on an image file, or leave this to the user.",
    command = function(command)
      for _, word in ipairs(changes_disk(command) and command.operands or {}) do
        if
          command:path(word):find "^/dev/"
          or word:find "^disk%d" and command.program == "diskutil"
          or names_volume(command, word)
        then
          return word
        end
      end
    end,
  },
  {
    id = "disk-unknown",
    verdict = "ask",
    reason = "this overwrites a target that is only known at run time, and may be a disk. Write its path out.",
    command = function(command)
      local is_dd = command.program == "dd"
      for _, word in ipairs((is_dd or changes_disk(command)) and command.operands or {}) do
        if word:find(is_dd and "^of=\0$" or "^\0+%d*$") then return command.program end
      end
    end,
  },
}
