---@meta luahook.path

---Works with file names and globs.
---@class luahook.path
local path = {}

---Makes a path absolute, and folds `.` and `..` as text. `~` is the home folder.
---@param name string
---@param base? string Default: the project.
---@return string
function path.resolve(name, base) end

---The file that opening or creating `name` would reach, with every link resolved. It need not exist.
---@param name string
---@return string
function path.real(name) end

---Tells whether a path lies in a folder. Resolve both first.
---@param folder string
---@param name string
---@return string? below The part of `name` below `folder`; "" for the folder itself, nil for anything outside.
function path.inside(folder, name) end

---The folder that holds a path. Resolve it first.
---@param name string
---@return string? parent Nil for the root.
function path.parent(name) end

---Whether the glob matches the whole path.
---@param glob string
---@param name string
---@return boolean
function path.match(glob, name) end

---@param glob string
---@return string[] globs Those that its braces stand for, up to 1,024.
function path.expand(glob) end

---@return string[] paths The files that this call touches, before and after rewrites: absolute, but not folded.
function path.touched() end

return path
