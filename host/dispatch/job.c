#include "dispatch/job.h"

#include "base/memory.h"

#include <stdlib.h>

/* Kept back for each handler still to come. An honest one needs far less, even on a loaded machine. */
#define RESERVE (250 * MILLISECOND)

static void add_for(struct job *job, const struct directory *directory, const struct event_type *type) {
  struct names names = {0};
  directory_handlers(directory, type->name, &names);
  for (size_t i = 0; i < names.count; i++) {
    job->handlers = memory_extend(job->handlers, job->count, sizeof *job->handlers);
    job->handlers[job->count++] = (struct handler){directory, names.items[i], .type = type};
  }
  free((void *)names.items);
}

void job_add_handlers(struct job *job, const struct directory *directory) {
  const struct event_type *type = job->call->type;
  add_for(job, directory, type);
  if (type->traits & BORROWS_GUARDS) add_for(job, directory, event_type_named(TEXT("PreToolUse")));
}

size_t job_unfinished(const struct job *job) {
  size_t count = 0;
  for (size_t i = 0; i < job->count; i++) count += !job->handlers[i].finished;
  return count;
}

microseconds job_step_deadline(const struct job *job, microseconds limit, size_t unfinished) {
  microseconds now = clock_now(), left = job->deadline - now, others = (microseconds)unfinished - 1;
  microseconds beyond_reserve = left - others * RESERVE, even_share = left / (others + 1);
  return now + clock_earlier(limit, beyond_reserve > even_share ? beyond_reserve : even_share);
}
