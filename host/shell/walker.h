/* The walk that turns a syntax tree into commands. Its parts call each other, since a word can run commands and a
 * command can run text. */
#pragma once

#include "shell/shell.h"

/* Changing a variable makes a new set, so keeping the old one costs nothing. The folder is the variable PWD. */
#define FALLBACK_FOLDER                                                                                                \
  TEXT("PWD?") /* Where the shell still is if the last `cd`, which nothing checked, has failed.                        \
                */

#define CD_IS_CHECKED TEXT("cd?") /* Set after `set -e`, or once folders have been made to go to. */

struct shell_value {
  struct shell_words words; /* One, except in an array. */
  bool exported;
};

struct shell_variables {
  size_t count;
  const struct shell_value *values[]; /* By the index of the name in the script. NULL is unknown. */
};

struct state {
  const struct shell_variables *variables;
  bool unlikely; /* Reached only after `exit`, or after a command such as `cd` has failed. */
  bool exited;
};

/* What the commands being walked inherit from the text around them. */
struct place {
  const struct shell_word *source, *input;
  const struct shell_command *parent, *feeder;
  size_t stage, stages;
  struct text script_file;
  bool remote, background, guessed;
};

struct function {
  const struct syntax_node *definition;
  struct place place;
  struct state state;
  bool called, running;
  bool called_unwalked; /* A call was not followed, so its body is walked at the end, knowing nothing. */
  bool finished;
};

struct walker {
  struct shell_arena *arena;
  const struct shell_request *request;
  struct shell_script *script;
  struct place place;
  struct state state;
  struct {
    struct function **items;
    size_t count;
  } functions;
  struct shell_environment_uses environment_uses; /* In the words that have been expanded for the next command. */
  size_t bytes_to_revisit; /* Of loops and functions. Once these are spent, the walk assumes less instead. */
  size_t bytes_to_keep;    /* Of long values. Once these are spent, such a value is unknown. */
  bool opens_file, reopens_descriptor; /* Anywhere in the text, by a redirection. */
};

/* variables.c */

void variables_start(struct walker *walker, struct text folder, struct text home, struct text temporary_folder);
const struct shell_value *variable_in(const struct shell_script *script, const struct shell_variables *variables,
                                      struct text name);
const struct shell_value *variable_get(const struct walker *walker, struct text name);
struct text variable_text(const struct walker *walker, struct text name);
void variable_set(struct walker *walker, struct text name, struct shell_words words, bool exported);
void variable_set_word(struct walker *walker, struct text name, struct shell_word word, bool exported);
void variable_forget(struct walker *walker, struct text name);
void variables_forget_named_in(struct walker *walker, struct text text);
void variables_forget_all(struct walker *walker);
void variables_enter_new_shell(struct walker *walker);
void change_folder(struct walker *walker, const struct shell_word *path);
void follow_folder_options(struct walker *walker, const struct shell_command *command);

/* What holds on both paths. Where nothing of `first` is lost, the result has its very `variables`. */
struct state state_merge(struct walker *walker, struct state first, struct state second);

/* braces.c */

/* Calls `visit` with the parts of each word that the braces stand for. */
void expand_braces(struct shell_arena *arena, const struct syntax_part *parts,
                   void (*visit)(const struct syntax_part *parts, void *context), void *context);

/* expand.c */

/* Appends the fields of each word in the list. */
void expand_words(struct walker *walker, const struct syntax_word *words, struct shell_words *fields);

/* The same for `export` and its kin, which do not split a word shaped like an assignment. */
void expand_declaration(struct walker *walker, const struct syntax_word *words, struct shell_words *fields);

/* Expands as in an assignment: no braces, splitting or globs. */
struct shell_word expand_whole(struct walker *walker, const struct syntax_part *parts);
struct shell_word expand_heredoc(struct walker *walker, const struct syntax_redirect *redirect);
struct shell_word join_words(struct walker *walker, struct shell_words words);
const struct shell_word *keep_word(struct walker *walker, struct shell_word word);

/* walk.c. Each walk leaves the state after success in the walker, and returns the state after failure. */

struct state walk(struct walker *walker, const struct syntax_node *node);
void walk_script(struct walker *walker, const struct syntax_node *tree);

/* The command whose output leaves some text, and that output where it is known. */
struct output {
  const struct shell_command *command;
  const struct shell_word *text;
};

struct output walk_subshell(struct walker *walker, const struct syntax_node *node);

/* Parses `text`, which an inner shell would run, and walks it. */
struct output walk_text(struct walker *walker, const struct shell_word *text);

/* Walks the function that `call` names, if there is one. */
bool walk_function(struct walker *walker, struct shell_command *call);

/* commands.c */

struct state walk_simple(struct walker *walker, const struct syntax_node *node);

/* Lists the redirections of a compound command as a command without words, and takes its input from them. */
void walk_redirects(struct walker *walker, const struct syntax_node *node);

/* Lists the command that `words` make up, and all that it runs. */
struct state run_words(struct walker *walker, struct shell_words words, struct shell_pairs assignments);

/* Lists a command that stands for text which cannot be seen. */
void list_unseen(struct walker *walker, const struct shell_command *feeder);

/* Lists a command without words that stands for something which the walk cannot follow. */
void list_doubt(struct walker *walker, struct text written, const char *reason);

/* launch.c: what a command runs in turn. */

struct state launch(struct walker *walker, struct shell_command *command);
void launch_shell(struct walker *walker, const struct shell_word *text, struct shell_words arguments);

/* The same, where `name` is the shell's $0, or NULL. */
void launch_named_shell(struct walker *walker, const struct shell_word *text, const struct shell_word *name,
                        struct shell_words arguments);

/* Runs `start` with `arguments` added to it. */
void launch_with_arguments(struct walker *walker, struct text start, struct shell_words arguments);
void launch_input(struct walker *walker, struct shell_words arguments);

/* batches.c: programs that run a command for each of many items. */

/* Runs `words` as a command, or joined as text where they hold shell syntax. */
void launch_repeated(struct walker *walker, struct shell_words words);
void launch_xargs(struct walker *walker, const struct shell_command *command);
void launch_parallel(struct walker *walker, const struct shell_command *command);
void launch_find(struct walker *walker, const struct shell_command *command);

/* git.c */

void read_git_settings(struct walker *walker, struct shell_command *command);
void launch_git(struct walker *walker, const struct shell_command *command);

/* builtins.c */

void apply_builtin(struct walker *walker, const struct shell_command *command);

/* output.c */

/* The program `name`, in a folder that cannot be known. */
struct shell_word path_of_program(struct walker *walker, struct text name);

/* What the command prints, wherever that is sent, or NULL where none of it can be known. */
const struct shell_word *printed_by(struct walker *walker, const struct shell_command *command);

/* What `node` prints, or NULL where none of that can be known. Its commands were listed from index `first` on. */
const struct shell_word *known_output(struct walker *walker, const struct syntax_node *node, size_t first);
