/* What the walker needs to know about a program. It comes from the program's description, which the build has turned
 * from Lua into JSON; docs/programs.md explains the keys. A description is read only when a command names it. */
#pragma once

#include "json/value.h"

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
  ROLE_SHIFT,
  ROLE_TEST,
  ROLE_BREAK,
  ROLE_RETURN,
  ROLE_EXIT,
  ROLE_MKDIR,
  /* The output of these can be worked out. */
  ROLE_ECHO,
  ROLE_PRINTF,
  ROLE_CAT,
  ROLE_TEE,
  ROLE_PWD,
  ROLE_MKTEMP,
  ROLE_WHICH,
};

enum shell_trait {
  OPTIONS_FIRST = 1 << 0, /* Options end at the first operand after those that it `skips`. */
  ABBREVIATES = 1 << 1,   /* A long option may be cut short. */
  NEGATES = 1 << 2,       /* --no-NAME cancels --NAME. */
  NO_BUNDLES = 1 << 3,    /* -name is one option. */
  ANY_WORDS = 1 << 4,     /* No word can add an effect. */
  TAKES_ASSIGNMENTS = 1 << 5,
  SAME_SHELL = 1 << 6, /* What it runs can change this shell. */
  ELSEWHERE = 1 << 7,  /* What it runs starts in a folder that cannot be known. */
  RUNS_INPUT = 1 << 8, /* Given no command, it starts a shell. */
  SUCCEEDS = 1 << 9,   /* It so rarely fails that what follows `&&` counts as done. */
  EXPORTS = 1 << 10,
  TEXT_LEADS = 1 << 11, /* Its `shell_text` option is the start of a command, and its operands are the rest. */
  ATTACHES = 1 << 12,   /* Beside NO_BUNDLES: -Ifolder is -I and its value. */
};

/* The words for these in a description. Each list is in the order of its enum, and ends with NULL. */
extern const char *const shell_wrapping_names[]; /* from ROLE_WRAPPER on */
extern const char *const shell_role_names[];     /* from ROLE_SHELL on */
extern const char *const shell_trait_names[];

/* A program or one of its subcommands. Every string but `name` and `remote` is a list separated by spaces, or NULL. */
struct shell_program {
  const char *name;                   /* That its description was found by. NULL where there is no description. */
  const struct json *description;     /* For the keys that the walker does not need. */
  const struct shell_program *parent; /* Where it is a subcommand in the same description. */
  bool takes_all_others;              /* It is the subcommand `*`. */
  enum shell_role role;
  unsigned traits;
  unsigned skips;
  const char *options; /* All of its own, whichever key lists them. */
  const char *folder, *scope, *shell_text, *inert, *runs_settings;
  const char *remote;
  struct shell_subcommand *subcommands_read;
};

/* Gives the description of that name, or NULL. The result must last for the rest of the process. */
typedef const struct shell_program *shell_program_finder(struct text name);

/* The finder for the descriptions in the binary. */
const struct shell_program *shell_built_in_program(struct text name);

/* Keeps pointers to both arguments. */
const struct shell_program *shell_program_read(const char *name, const struct json *description);

/* Never NULL: an undescribed program has no role, and options that take no values. */
const struct shell_program *shell_program_named(shell_program_finder *find, struct text name);

/* NULL where no description covers the subcommand. */
const struct shell_program *shell_subcommand_named(shell_program_finder *find, const struct shell_program *program,
                                                   struct text name);

bool shell_has_subcommands(const struct shell_program *program);

/* Whether `name` is in the space-separated `list`, where an item that ends in `*` takes all that start like it. */
bool shell_name_listed(struct text name, struct text list);
