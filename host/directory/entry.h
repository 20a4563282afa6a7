/* Recognises an entry of an agent's settings that starts `luahook run`, in exec form or in shell form, and behind any
 * wrapper. The host and the commands both go by this. What it allocates lasts for the rest of the process. */
#pragma once

#include "base/names.h"
#include "shell/script.h"
#include "json/value.h"

struct entry_context {
  const char *project;
  struct shell_pairs variables; /* that the client fills in */
  bool needs_script;
};

struct entry {
  struct names argv;  /* what the client starts, in exec form only */
  struct buffer text; /* either form as shell text; in shell form it starts with an `export` of each variable */
  const struct shell_script *script;   /* that text, where it was parsed */
  const struct shell_command *command; /* the one of its commands that holds `run` */
  size_t position;                     /* the index of that word */

  struct text program;
  bool names_luahook; /* otherwise it is a plugin's launcher, the user's own wrapper, or somebody else's `run` */

  struct shell_pairs flags; /* without their dashes; a flag with no value has NULL as its data */
  struct text given;        /* the directory, as the arguments have it */
  char *directory;          /* the same, made absolute */
};

/* False where the entry has no `run` with a directory. Its `script` may be there all the same. */
bool entry_recognise(const struct json *source, const struct entry_context *context, struct entry *entry);
