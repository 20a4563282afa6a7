/* Works out what a tool call does. It reads descriptions, scripts and folders, and never runs or changes anything. The
 * list is complete or has an `unknown` effect. What it allocates lasts as long as the process. */
#pragma once

#include "effects/effect.h"
#include "protocol/call.h"

struct examination;

/* Where descriptions come from. They are Lua, which this layer does not know. */
struct effects_source {
  shell_program_finder *find_program;

  /* Calls the function that `inspect` stands for in `program`, and passes on what it reports through inspection.h. */
  void (*inspect)(struct examination *examination, const struct shell_program *program, const struct json *inspect);

  const char *project;
  bool sees_disk;
  enum shell_dialect dialect;
};

/* `input` is the tool's input, as it came or as rewritten. */
void effects_of_call(struct effects *effects, struct call *call, const struct json *input,
                     const struct effects_source *source);

/* Appends the effects of shell text that starts in `folder`. */
void effects_of_shell(struct effects *effects, struct text text, const char *folder,
                      const struct effects_source *source);

/* The same for text that has run, and has left the shell in `folder`. */
void effects_of_finished_shell(struct effects *effects, struct text text, const char *folder,
                               const struct effects_source *source);

void effects_append(struct effects *effects, struct effect effect);
