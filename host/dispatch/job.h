/* Handlers that one worker is to run on a call, and the time that they have. */
#pragma once

#include "dispatch/handler.h"

struct job {
  struct call *call;
  struct handler *handlers;
  size_t count;
  microseconds deadline;
  bool load_only; /* read each handler's keys, and run none */
};

/* Appends the directory's handlers for the call's event. */
void job_add_handlers(struct job *job, const struct directory *directory);

size_t job_unfinished(const struct job *job);

/* When a step that may take `limit` must end, so that the `unfinished` handlers, its own included, all get a turn. */
microseconds job_step_deadline(const struct job *job, microseconds limit, size_t unfinished);
