/* The parser for Bash and zsh. It does no I/O and makes no system call, and its time and memory are linear in the text.
 */
#pragma once

#include "shell/script.h"

struct walker;

struct shell_request {
  struct text text;
  struct text folder, home, temporary_folder, work_tree; /* Each is empty where it is unknown. */
  shell_allocator *allocate;
  void *context;
  shell_program_finder *find_program;

  /* May be NULL. It is called for each command before what that command runs is walked, and may walk more itself. */
  void (*examine)(struct walker *walker, struct shell_command *command);

  enum shell_dialect dialect;
};

struct shell_problem {
  const char *reason;
  size_t line; /* 0 where a limit was passed. */
};

/* The script borrows the request's texts. NULL, with `problem` filled in, where the text cannot be parsed. */
const struct shell_script *shell_parse(const struct shell_request *request, struct shell_problem *problem);

/* Whether `word` must be quoted to come out of a parse unchanged, wherever it stands. */
bool shell_needs_quotes(struct text word);
