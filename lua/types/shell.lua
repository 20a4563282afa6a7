---@meta luahook.shell

---Reads shell commands. In all text that comes from here, "\0" stands for a part that is known only at run time.
---@class luahook.shell
local shell = {}

---The commands that Bash would run, wherever they are nested.
---@param text string
---@param folder? string Where Bash starts: an absolute path, or "" if that is unknown. Default: the agent's folder.
---@param work_tree? string What `git rev-parse --show-toplevel` prints there. Default: unknown.
---@return luahook.Command[]? commands
---@return string? problem
function shell.parse(text, folder, work_tree) end

---Quotes `word` so that Bash passes it on unchanged.
---@param word string
---@return string
function shell.quote(word) end

---@class luahook.Redirect
---@field operator string Such as ">", ">>", "<" or "<<".
---@field descriptor string? What stands before the operator.
---@field target string For a heredoc, its body.
---@field reads true? It reads a file.
---@field writes true? It writes to a file other than /dev/null and the standard streams.

---One command that a shell would run.
---@class luahook.Command
---@field index integer Its position in the list.
---@field program string? The file name in its first word, in lower case and without `.exe`. Nil if it is unknown.
---@field words string[] All words, after quotes, braces and `~`. Empty for a bare assignment, and for the redirections of a compound command.
---@field operands string[] The words that are neither the program, nor options, nor their values. Subcommands are among them.
---@field assignments table<string, string> The variables that are set before the program, by name.
---@field redirects luahook.Redirect[]
---@field settings table<string, string>? What git is given with `-c`, `--config-env` and `GIT_CONFIG_*`, by name in lower case.
---@field folder string? Where it runs, after `cd`, `pushd`, subshells, `git -C` and `env -C`. Absolute, with links left as they are. Nil where it cannot be known.
---@field fallback_folder string? Where it runs if a `cd` that nothing checked has failed, as in `cd build; make`.
---@field first integer? Its first byte in the parsed text. Nil where it is not written there in one piece.
---@field last integer? Its last byte.
---@field stage integer Its place in its pipeline, from 1.
---@field stages integer How many commands that pipeline has.
---@field input string? What it reads from a heredoc or from a pipe after `echo` or `printf`.
---@field feeder luahook.Command? The command whose output it reads.
---@field reader luahook.Command? The last command that gets its output, through a pipe or in a word.
---@field captured true? Its output becomes a word, as in `$( )`.
---@field sources table<integer, luahook.Command>? By position, the command whose output went into a word.
---@field parent luahook.Command? The wrapper or shell that runs it.
---@field globs table<string, true>? The words that Bash will match against file names.
---@field unknown true? A word depends on run time, even if its likely value is filled in.
---@field unseen true? It stands for text that a shell would run and that cannot be seen, as in `sh -c "$NEXT"`.
---@field remote true? It runs in a container or on another machine.
---@field background true? It is followed by `&`.
---@field recursive true? It calls a function from inside that function.
local Command = {} -- luacheck: ignore 241

---Whether any of these options is given, as the program would read its words.
---@param ... string Such as "-n", "--no-verify".
---@return boolean
function Command:flag(...) end

---The value of the last of these options.
---@param ... string
---@return string?
function Command:value(...) end

---The values of all of these options.
---@param ... string
---@return string[]
function Command:values(...) end

---`word` as an absolute path, seen from the command's folder. It starts with "\0" where that is unknown.
---@param word string
---@return string
function Command:path(word) end

---The value that the parsed text gives a variable before this command runs.
---@param name string
---@return string?
function Command:variable(name) end

---The command, or one of its words, as it is written.
---@param position? integer
---@return string?
function Command:text(position) end

---Replaces the command, or one of its words, by Bash source. Replacements in one parsed text add up.
---@param source string
---@param position? integer
---@return string? text The whole text, with every replacement so far.
---@return string? problem
function Command:replace(source, position) end

---Puts Bash source, such as "timeout 60", in front of the program and after its assignments. It adds up like `replace`.
---@param wrapper string
---@return string? text The whole text, with every replacement so far.
---@return string? problem
function Command:wrap(wrapper) end

return shell
