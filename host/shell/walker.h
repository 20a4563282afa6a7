/* The walk that turns a syntax tree into commands. Its parts call each other, since a word can run commands and a
 * command can run text. */
#pragma once

#include "shell/shell.h"

/* Changing a variable makes a new set, so keeping the old one costs nothing. The folder is the variable PWD. */
#define FALLBACK_FOLDER                                                                                                \
  TEXT("PWD?") /* Where the shell still is if the last `cd`, which nothing checked, has failed.                        \
                */

#define CD_IS_CHECKED TEXT("cd?") /* Set after `set -e`, or once folders have been made to go to. */

/* The shell keeps a count in each of these. */
#define SHELL_COUNTERS "# ? $ OPTIND RANDOM SECONDS LINENO PPID UID EUID BASHPID EPOCHSECONDS PIPESTATUS"

struct shell_value {
  struct shell_words words; /* One, except in an array. */
  bool exported;
  bool is_list; /* These are all of its words. To Bash, a plain assignment sets only the first element of an array. */
  bool may_be_inherited; /* The assignment may not have happened, which leaves what the environment has. */
};

struct shell_variables {
  size_t count;
  const struct shell_value *values[]; /* By the index of the name in the script. NULL is unknown. */
};

/* How likely it is that the shell gets to a point. */
enum reach {
  REACHED,
  UNLIKELY,  /* Only after a command such as `cd` has failed. Values that differ there make the likely ones assumed. */
  UNREACHED, /* As after `exit`. Its values count for nothing, and in a followed script its commands are left out. */
};

struct state {
  const struct shell_variables *variables; /* NULL for no state at all, which any merge leaves out. */
  enum reach reach;
  uint64_t functions; /* By their index: the definitions that are sure to be in force. */
};

/* What the commands being walked inherit from the text around them. */
struct surroundings {
  const struct shell_word *source, *input;
  const struct shell_command *parent, *feeder;
  size_t stage, stages;
  struct text script_file;
  const struct shell_word *script_name; /* As $BASH_SOURCE has it, or NULL. */
  enum shell_dialect dialect;
  bool remote, background, guessed;
  bool in_function, in_loop;
};

struct function {
  struct text name;
  const struct syntax_node *body;
  struct surroundings surroundings;
  struct state state;
  bool called, running;
  bool called_unwalked; /* A call was not followed, so its body is walked at the end, knowing nothing. */
  bool finished;
};

struct walker {
  struct shell_arena *arena;
  const struct shell_request *request;
  struct shell_script *script;
  struct surroundings surroundings;
  struct state state;
  struct {
    struct function **items;
    size_t count;
  } functions;
  struct shell_environment_uses environment_uses; /* In the words that have been expanded for the next command. */
  size_t bytes_to_revisit; /* Of loops and functions. Once these are spent, the walk assumes less instead. */
  size_t bytes_to_keep;    /* Of long values. Once these are spent, such a value is unknown. */
  bool opens_file, appends_to_file, reopens_descriptor; /* Anywhere in the text, by a redirection. */
  bool has_array;
  struct shell_words traps;
  struct shell_pairs copies;     /* A variable, and one of the environment whose value may have gone into it. */
  struct state jumped, returned; /* At any `break` or `continue` in this loop, and any `return` in this function. */
  uint64_t locals;               /* By their index: the variables that this function may have made local. */
  uint64_t restricted;           /* Those with an attribute that refuses or alters what is assigned. */
  size_t file_changes;           /* Counted by the request's `examine`. */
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

/* The first word of a variable, with all that is known about it. */
struct shell_word variable_word(const struct walker *walker, struct text name);

/* The variable's bit in `locals` and `restricted`, or 0 where it has never been set. */
uint64_t variable_bit(const struct walker *walker, struct text name);
void variables_forget_bits(struct walker *walker, uint64_t bits);

/* Keeps the values as the likely ones, though something may have changed them. */
void variables_assume_all(struct walker *walker, bool with_folder);

/* Notes that the variables of the environment in `uses` may have gone into the variable. */
void variable_note_copies(struct walker *walker, struct text name, struct shell_environment_uses uses);

/* Its enum shell_shape, whether its text is known or not. */
unsigned word_shape(const struct shell_word *word);

/* Whether it is one word, with this very text. */
bool word_is_certain(const struct shell_word *word);

void variables_forget_named_in(struct walker *walker, struct text text);
void variables_forget_all(struct walker *walker);
void variables_enter_new_shell(struct walker *walker);
void change_folder(struct walker *walker, const struct shell_word *path);
void follow_folder_options(struct walker *walker, const struct shell_command *command);

/* What holds on both paths. Where nothing of `first` is lost, the result has its very `variables`. */
struct state state_merge(struct walker *walker, struct state first, struct state second);

/* The same state, reached no more easily than `reach`. */
struct state state_at_most(struct state state, enum reach reach);

/* arithmetic.c */

/* Follows the assignments in an expanded expression, whose unknown parts are numbers if it has the shape of one. Lists
 * a doubt where it could run a command or fail. Returns the shape of the result. */
unsigned follow_arithmetic(struct walker *walker, const struct shell_word *expression);

/* conditions.c */

enum verdict { UNDECIDED, HOLDS, FAILS };

/* Whether all of `subject` matches a pattern that came from expand_pattern. */
enum verdict match_pattern(struct walker *walker, struct text subject, const struct shell_word *pattern);

/* What `test` or `[` says. */
enum verdict decide_test_command(const struct shell_command *command);

/* Leaves the state after success in the walker, and returns the state after failure. */
struct state follow_verdict(struct walker *walker, enum verdict verdict);
struct state walk_test(struct walker *walker, const struct syntax_node *node);
void walk_case(struct walker *walker, const struct syntax_node *node);

/* braces.c */

bool has_braces(const struct syntax_part *parts);

/* Calls `visit` with the parts of each word that the braces stand for. */
void expand_braces(struct shell_arena *arena, const struct syntax_part *parts,
                   void (*visit)(const struct syntax_part *parts, void *context), void *context);

/* expand.c */

/* Appends the fields of each word in the list. */
void expand_words(struct walker *walker, const struct syntax_word *words, struct shell_words *fields);

/* The fields of the words in the parentheses of an array. */
struct shell_words expand_elements(struct walker *walker, const struct syntax_word *elements);

/* Whether the part starts a word such as =ls, for which zsh puts the path of the program. */
bool names_program_by_equals(const struct syntax_part *part);

/* As expand_words, for `export` and its kin, which do not split a word shaped like an assignment. */
void expand_declaration(struct walker *walker, const struct syntax_word *words, struct shell_words *fields);

/* Expands as in an assignment: no braces, splitting or globs. */
struct shell_word expand_whole(struct walker *walker, const struct syntax_part *parts);

/* The same for a pattern, which is `assumed` where some of its wildcards were quoted. */
struct shell_word expand_pattern(struct walker *walker, const struct syntax_part *parts);

/* The same for arithmetic, which has the shape of a number where all of its unknown parts do. */
struct shell_word expand_arithmetic(struct walker *walker, const struct syntax_part *parts);

struct shell_word expand_heredoc(struct walker *walker, const struct syntax_redirect *redirect);
struct shell_word join_words(struct walker *walker, struct shell_words words);
const struct shell_word *keep_word(struct walker *walker, struct shell_word word);

/* walk.c. Each walk leaves the state after success in the walker, and returns the state after failure. */

struct state walk(struct walker *walker, const struct syntax_node *node);

/* Walks a node whose success or failure decides nothing. */
void walk_through(struct walker *walker, const struct syntax_node *node);
void merge_into_state(struct walker *walker, struct state other);

/* Takes `bytes` from those that may be walked again, if there are enough. */
bool may_revisit(struct walker *walker, size_t bytes);
void doubt_foreign_syntax(struct walker *walker, struct text symbol);

/* The command whose output leaves some text, and that output where it is known. */
struct output {
  const struct shell_command *command;
  const struct shell_word *text;
};

struct output walk_subshell(struct walker *walker, const struct syntax_node *node);

/* Parses `text`, which an inner shell would run, and walks it. */
struct output walk_text(struct walker *walker, const struct shell_word *text);

/* loops.c */

void walk_while(struct walker *walker, const struct syntax_node *loop);
void walk_for(struct walker *walker, const struct syntax_node *loop);

/* functions.c */

void walk_definition(struct walker *walker, const struct syntax_node *definition);
void function_forget(struct walker *walker, struct text name);

/* Walks the function that `call` names, if there is one. Sets its `calls_function` if that is sure to be in force. */
bool walk_function(struct walker *walker, struct shell_command *call);

/* Walks all of the text, and then the functions that it has not called. */
void walk_script(struct walker *walker, const struct syntax_node *tree);

/* commands.c */

struct state walk_simple(struct walker *walker, const struct syntax_node *node);

/* Lists the redirections of a compound command as a command without words, and takes its input from them.
 * Returns whether one of them may fail. */
bool walk_redirects(struct walker *walker, const struct syntax_node *node);

/* Lists the command that `words` make up, and all that it runs. */
struct state run_words(struct walker *walker, struct shell_words words, struct shell_pairs assignments);

/* Lists a command that stands for text which cannot be seen. */
void list_unseen(struct walker *walker, const struct shell_command *feeder);

/* Lists a command without words that stands for something which the walk cannot follow. */
void list_doubt(struct walker *walker, struct text written, const char *reason);

/* Lists one for a variable that is set by something other than an assignment, and forgets its value. */
void list_assignment(struct walker *walker, struct text name);

/* Lists one for what a compound command looks at: these files, and the environment that its words have used. */
void list_lookups(struct walker *walker, struct shell_words files);

/* The globs among `words`. */
struct shell_words globs_among(struct walker *walker, struct shell_words words);

/* descriptors.c */

void expand_redirects(struct walker *walker, const struct syntax_node *node, struct shell_command *command);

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

/* Whether the shell carries out the command itself. /usr/bin/cd and CD are programs, which cannot change the shell. */
bool is_builtin(const struct shell_command *command);

/* Leaves the state after success in the walker, and returns the state after failure. */
struct state apply_builtin(struct walker *walker, const struct shell_command *command);

/* items.c */

/* The items that xargs reads. There are none where they cannot be known. */
struct shell_words xargs_items(struct walker *walker, const struct shell_command *command);

/* How many items each of its commands gets, or 0 where that cannot be known. */
size_t xargs_batch_size(const struct shell_command *command);

/* output.c */

/* The program `name`, in a folder that cannot be known. */
struct shell_word path_of_program(struct walker *walker, struct text name);

/* What the command prints, wherever that is sent, or NULL where none of it can be known. */
const struct shell_word *printed_by(struct walker *walker, const struct shell_command *command);

/* What `node` prints, or NULL where none of that can be known. Its commands were listed from index `first` on. */
const struct shell_word *known_output(struct walker *walker, const struct syntax_node *node, size_t first);
