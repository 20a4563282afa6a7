/* Sorts a command's words into options and operands, as its program would. */
#pragma once

#include "shell/script.h"

/* Fills in `program`, `known`, `subcommand`, `options` and `operands` from `words`. */
void shell_sort_words(struct shell_arena *arena, shell_program_finder *find, struct shell_command *command);

/* The file name in `path`, in lower case and without `.exe`, as some systems find programs. */
struct text shell_program_name(struct shell_arena *arena, struct text path);

/* Whether `option` is one of the space-separated `names`, which may be NULL. */
bool shell_option_among(const struct shell_command *command, const struct shell_option *option, const char *names);

/* The same, but git's own options do not count as its subcommand's, to which the same letters mean other things. */
bool shell_option_counts(const struct shell_command *command, const struct shell_option *option, const char *names);

/* Whether a description lists `option` under its full name. */
bool shell_option_is_listed(const struct shell_option *option);

/* The subcommand that `option` was given to, or the one above it that lists the option. */
const struct shell_program *shell_option_lister(const struct shell_option *option);

/* Whether `option` is among `names`, which are written as in a description. */
bool shell_option_in_list(const struct shell_command *command, const struct shell_option *option, struct text names);

/* Whether it has an option with which it changes and runs nothing. */
bool shell_is_inert(const struct shell_command *command);

/* The last option that counts and was not cancelled, or NULL. */
const struct shell_option *shell_find_option(const struct shell_command *command, const char *names);

/* NULL past the last operand. */
const struct shell_word *shell_operand(const struct shell_command *command, size_t index);

/* The words from the first operand that follows the subcommand and what the program skips. */
struct shell_words shell_trailing_words(const struct shell_command *command);
