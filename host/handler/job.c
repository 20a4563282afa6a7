#include "handler/job.h"

#include "base/memory.h"
#include "handler/nesting.h"
#include "os/task.h"

#include <stdlib.h>

/* Kept back for each handler still to come. An honest one needs far less, even on a loaded machine. */
#define RESERVE (250 * MILLISECOND)

/* An even share among thousands would be so short that a busy machine alone could use it up. */
enum { MOST_RESERVED_FOR = 500 };

/* A pack has only one handler's time for all of its own, so it keeps back at most this part of it. */
enum { PACK_RESERVE_FRACTION = 3, PACK_INSTRUCTION_RESERVE = 100 * 1000 };

struct handler *job_add(struct job *job, const struct directory *directory, const char *name,
                        const struct event_type *type) {
  job->handlers = memory_extend(job->handlers, job->count, sizeof *job->handlers);
  job->handlers[job->count] = (struct handler){directory, name, directory_title(directory, name), .type = type};
  return &job->handlers[job->count++];
}

static void add_for(struct job *job, const struct directory *directory, const struct event_type *type) {
  struct names names = {0};
  if (directory_handlers(directory, type->name, &names)) job->has_stand_in = true;
  for (size_t i = 0; i < names.count; i++) {
    struct handler *handler = job_add(job, directory, names.items[i], type);
    handler->finished = nesting_is_marked(handler);
    if (handler->finished) buffer_add_string(&handler->skipped, "it started the program that called this run");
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

int64_t job_share(int64_t left, size_t takers, int64_t reserve) {
  int64_t others = takers ? (int64_t)takers - 1 : 0, beyond_reserve = left - others * reserve;
  return beyond_reserve > left / (others + 1) ? beyond_reserve : left / (others + 1);
}

struct limits job_step_limits(const struct job *job, const struct handler *handler, size_t unfinished) {
  size_t takers = unfinished < MOST_RESERVED_FOR ? unfinished : MOST_RESERVED_FOR;
  struct limits share = {job_share(job->deadline - clock_now(), takers, RESERVE), INT64_MAX, SIZE_MAX};
  if (handler->directory->is_pack) {
    microseconds kept = directory_limits(handler->directory, handler->type).time / PACK_RESERVE_FRACTION;
    microseconds reserve = clock_earlier(RESERVE, job->count > 1 ? kept / (microseconds)(job->count - 1) : 0);
    share.time = job_share(job->deadline - clock_now(), unfinished, reserve);
    share.instructions = job_share(job->instructions, unfinished, PACK_INSTRUCTION_RESERVE);
  }
  struct limits limits = handler_limits(handler);
  /* The limit is the program's. Its handler must outlast it, to report what it printed. */
  if (handler->ran && handler_is_script(handler)) limits.time += TASK_CLOSING_TIME;
  return limits_within(limits, share);
}
