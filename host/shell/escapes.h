/* The backslash escapes of $'...', `echo -e` and printf. */
#pragma once

#include "shell/text.h"

/* `echo` writes an octal byte as \0NNN, the others as \NNN. */
enum shell_escapes { SHELL_ESCAPES_OF_C, SHELL_ESCAPES_OF_ECHO };

/* The text ends where an escape gives a NUL, as Bash's own strings do. */
struct text shell_unescape(struct shell_arena *arena, struct text text, enum shell_escapes style);
