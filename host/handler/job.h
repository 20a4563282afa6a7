/* Handlers that run together on a call, and what they may spend between them. */
#pragma once

#include "handler/handler.h"

enum job_scope {
  JOB_RUN_ALL,
  JOB_RUN_REWRITERS, /* the others stay unfinished, for when the call is final */
  JOB_LOAD_ONLY,     /* read each handler's keys, and run none */
};

struct job {
  struct call *call;
  struct handler *handlers;
  size_t count;
  enum job_scope scope;
  microseconds deadline;
  int64_t instructions; /* left for all of them, in a pack */
  bool has_stand_in;    /* for a starter script that has gone missing */
};

struct handler *job_add(struct job *job, const struct directory *directory, const char *name,
                        const struct event_type *type);

/* Appends the directory's handlers for the call's event. */
void job_add_handlers(struct job *job, const struct directory *directory);

size_t job_unfinished(const struct job *job);

/* What one of `takers` may have of `left`, so that each of the others still gets `reserve`, or else an even share. */
int64_t job_share(int64_t left, size_t takers, int64_t reserve);

/* The limits for the handler's next step, cut so that all the `unfinished` ones, itself included, get a turn. */
struct limits job_step_limits(const struct job *job, const struct handler *handler, size_t unfinished);
