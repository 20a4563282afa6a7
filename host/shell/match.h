/* Matches a command against program and subcommand words, such as "git commit" or "python -m pytest". */
#pragma once

#include "shell/script.h"

/* A loose match is enough to judge a command, but not to approve it: the program may be another file of that name, or
 * an option of which nothing is known may have taken one of the words. */
enum shell_match { SHELL_NO_MATCH, SHELL_LOOSE_MATCH, SHELL_EXACT_MATCH };

enum shell_match shell_match(const struct shell_command *command, struct text pattern);

/* Why `pattern` cannot be used, or NULL. */
const char *shell_pattern_problem(struct text pattern);
