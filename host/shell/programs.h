/* What is known about programs. The facts are all in programs.c; the rest of the parser knows only these roles. */
#pragma once

#include "base/text.h"

enum shell_role {
  ROLE_NONE,
  /* These run other commands. */
  ROLE_WRAPPER,      /* Runs its operands as a command. */
  ROLE_JOINER,       /* Joins its operands and gives them to a shell. */
  ROLE_REPEATER,     /* Either of those, as its operands suggest. */
  ROLE_EACH,         /* Gives each operand to a shell. */
  ROLE_AFTER_DASHES, /* Runs the words after `--`, `-c` or `--command`. */
  ROLE_SHELL,
  ROLE_SOURCE,
  ROLE_TRAP,
  ROLE_XARGS,
  ROLE_PARALLEL,
  ROLE_FIND,
  ROLE_GIT,
  /* These change the shell. */
  ROLE_CD,
  ROLE_PUSHD,
  ROLE_POPD,
  ROLE_DECLARE,
  ROLE_READ,
  ROLE_ASSIGN, /* Gives the variables that it names values that cannot be known. */
  ROLE_SET,
  ROLE_EXIT,
  ROLE_MKDIR,
  /* The output of these can be worked out. */
  ROLE_ECHO,
  ROLE_PRINTF,
  ROLE_CAT,
  ROLE_PWD,
  ROLE_MKTEMP,
  ROLE_WHICH,
};

enum shell_trait {
  OPTIONS_FIRST = 1 << 0, /* Options end at the first operand after those that it `skips`. */
  ABBREVIATES = 1 << 1,   /* A long option may be cut short. */
  NEGATES = 1 << 2,       /* --no-NAME cancels --NAME. */
  NO_BUNDLES = 1 << 3,    /* -name is one option. */
  TAKES_ASSIGNMENTS = 1 << 4,
  SAME_SHELL = 1 << 5, /* What it runs can change this shell. */
  REMOTE = 1 << 6,     /* What it runs sees another file system. */
  ELSEWHERE = 1 << 7,  /* What it runs starts in a folder that cannot be known. */
  RUNS_INPUT = 1 << 8, /* Given no command, it starts a shell. */
  SUCCEEDS = 1 << 9,   /* It so rarely fails that what follows `&&` counts as done. */
  EXPORTS = 1 << 10,
  TEXT_LEADS = 1 << 11, /* Its `text` option is the start of a command, and its operands are the rest. */
};

/* Every string is a list separated by spaces. */
struct shell_program {
  const char *names; /* Among subcommands, `*` takes all others. */
  enum shell_role role;
  unsigned traits;
  /* `-x=` takes a value; `-x?` takes one only if attached; `-x.` takes one and ends the options; `-x;` takes words up
   * to a `;`. An option without a value is listed only where it could be mistaken for an abbreviation. */
  const char *options;
  const char *folder;                               /* Options that name the folder to work in. */
  const char *scope;                                /* Options whose value only picks what to work on. */
  const char *text;                                 /* Options whose value is given to a shell. */
  const char *inert;                                /* Options with which it runs no command. */
  const char *command_settings, *command_variables; /* Those whose values are given to a shell. */
  unsigned skips;                                   /* Operands that come before the command. */
  const struct shell_program *subcommands;
};

/* Never NULL: an unlisted program has no role, and options that take no values. */
const struct shell_program *shell_program_named(struct text name);

/* NULL where the subcommand is not listed. */
const struct shell_program *shell_subcommand_named(const struct shell_program *program, struct text name);
