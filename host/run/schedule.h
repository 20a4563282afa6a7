/* The order in which a directory's own handlers and those of its packs run, and the time that each group gets. */
#pragma once

#include "handler/job.h"

struct schedule {
  struct job *job;
  const struct directory *directory;
  struct group *groups;
  size_t count;
};

/* Fills the job with the handlers of `directory`, then those of each of its packs. */
void schedule_gather(struct schedule *schedule, struct job *job, struct directory *directory, bool with_packs);

/* Afterwards every handler has finished. */
void schedule_run(const struct schedule *schedule);
