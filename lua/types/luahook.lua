---@meta luahook

---These values and functions belong to the library itself.
---@class luahook
---@field project string The project's folder, or its worktree when the agent is in one.
---@field cwd string The folder that the agent is in.
---@field home string? The user's home folder.
---@field scripts string The scripts directory.
---@field options table<string, any> The `options` of luahook.json.
---@field dotenv luahook.dotenv
---@field fs luahook.fs
---@field git luahook.git
---@field json luahook.json
---@field path luahook.path
---@field secrets luahook.secrets
---@field shell luahook.shell
---@field state luahook.state
---@field toolchain luahook.toolchain
---@field transcript luahook.transcript
---@field undo luahook.undo
local hook = {}

---What the current tool call does. The list is complete, or has an "unknown" effect.
---@param form? "original" The call as the agent made it, before any rewrite.
---@return luahook.Effect[]
function hook.effects(form) end

---The text that the file will have after the current Write or Edit. After the call, it is the text that the file has.
---@return string? text
---@return string? problem
function hook.edited() end

---A fingerprint of some content: its 128-bit XXH3 hash. It is not cryptographic.
---@param text string
---@return string digits 32 hexadecimal digits.
function hook.hash(text) end

---@param text string
---@return string? text Only the first time that this project's scripts pass it.
function hook.once(text) end

---Calls `action` under a deadline of its own, which ends Lua code and the helpers that wait. A single long
---call into C, such as a pattern match, finishes first.
---@param seconds number
---@param action function
---@param ... any
---@return boolean in_time
---@return any ... What `action` returned, or "timeout".
function hook.timeout(seconds, action, ...) end

---@return number seconds Until the nearest deadline.
function hook.remaining() end

---@return number seconds On a clock that only goes forward.
function hook.now() end

---Makes any text one line of valid UTF-8 with no control characters, cut to `width` with "..." if it is longer.
---Control characters, bidirectional ones too, are spelt out.
---@param text string
---@param width? integer
---@return string
function hook.clip(text, width) end

---Writes to the log, as `print` does.
---@param ... any
function hook.log(...) end

---Sets a variable for the agent's shell commands. The client offers this on SessionStart, Setup, CwdChanged and
---FileChanged.
---@param name string
---@param value string|number|nil Nil unsets it.
---@return true? done
---@return string? problem
function hook.setenv(name, value) end

---A PCRE2 pattern. Its methods raise when a match hits a limit. A group that took no part is `false`.
---@class luahook.Regex
---@field test fun(self: luahook.Regex, text: string): boolean Whether it matches.
---@field match fun(self: luahook.Regex, text: string, start?: integer): ... The groups, or the whole match if there are none.
---@field find fun(self: luahook.Regex, text: string, start?: integer): integer?, integer?, ... The first and last byte, then the groups.
---@field gmatch fun(self: luahook.Regex, text: string, start?: integer): fun(): ... An iterator over the matches.
---@field gsub fun(self: luahook.Regex, text: string, replacement: string|table|function, most?: integer): string, integer The new text and the count. As in Lua, a string may hold `%1`.

---Compiles a pattern, and raises if it is bad.
---@param pattern string
---@param flags? string Any of `i`, `m`, `s` and `x`.
---@return luahook.Regex
function hook.re(pattern, flags) end

---@class luahook.SpawnOptions
---@field cwd string? Default: the project.
---@field stdin string? Text of any size. Default: none.
---@field env table<string, string|false>? Laid over the hook's own variables; false removes one.

---@class luahook.RunOptions: luahook.SpawnOptions
---@field timeout number? Seconds. The handler's own deadline holds either way.
---@field max_output integer? Bytes kept of each stream. Default 16 MB, at most 64 MB.

---@class luahook.RunResult
---@field ok boolean It ended in time, with status 0.
---@field code integer The exit status, or 128 plus the signal that ended it.
---@field stdout string
---@field stderr string
---@field timed_out boolean
---@field truncated boolean Output past `max_output` was dropped.

---Runs a program to its end, with no shell.
---@param argv string[]
---@param options? luahook.RunOptions
---@return luahook.RunResult? result
---@return string? problem Why it could not start.
function hook.run(argv, options) end

---Starts a program that outlives the hook and holds none of the client's streams.
---@param argv string[]
---@param options? luahook.SpawnOptions
---@return integer? pid
---@return string? problem
function hook.spawn(argv, options) end

---A program and its arguments, or `shell`, beside any keys of a handler but `run`.
---@class luahook.Script
---@field [integer] string
---@field shell string? A command line for `/bin/sh`, in place of a program and its arguments.
---@field only_if string? A permission rule such as "Bash(git push *)", as `if` in the client's settings.
---@field [string] any

---Makes a handler of a program that speaks the client's hook protocol.
---@param script luahook.Script
---@return table handler
function hook.script(script) end

return hook
