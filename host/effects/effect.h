/* One thing that a tool call does. docs/effects.md explains the kinds and the fields. */
#pragma once

#include "shell/script.h"

enum effect_kind {
  EFFECT_READ,
  EFFECT_WRITE,
  EFFECT_DELETE,
  EFFECT_SEND,
  EFFECT_CHANGE,
  EFFECT_DESTROY,
  EFFECT_RUN,
  EFFECT_UNKNOWN,
};

/* In the order of the enum, and ending with NULL. */
extern const char *const effect_kind_names[];

/* An empty text is an absent field. `path` is absolute and wholly known, and a NUL byte follows it. */
struct effect {
  enum effect_kind kind;
  struct text how, path, resource, pattern, to, word, reason;
  struct text task;          /* For a script that was read: the `how` that running it has. */
  const struct json *fields; /* Further ones, from a description's function. */
  bool recursive, partial, listing, has_arguments, remote, guessed, after_failed_cd;
  const struct shell_command *command;
};

struct effect_list {
  struct effect *items;
  size_t count;
};

/* All that a call does. */
struct effects {
  struct effect_list list;
  const struct shell_script *script; /* NULL unless the call runs shell text that could be parsed. */
};
