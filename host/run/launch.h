/* Starts the supervisor's children. None of them holds the client's streams, and each leads a process group. */
#pragma once

#include "handler/job.h"
#include "os/process.h"
#include "os/stream.h"

/* A process that runs handlers, and the supervisor's descriptors for it; NO_STREAM where there is none. */
struct child {
  process_id pid, broker;
  int channel, printed;
  int requests; /* of a pack's process, until its broker takes them over */
};

#define NO_CHILD ((struct child){0, 0, NO_STREAM, NO_STREAM, NO_STREAM})

/* Forks the processes for `packs` jobs now, before this one has learnt anything that they must not know. Any that is
 * needed beyond those starts from the executable, which takes longer. */
void launch_prepare(const struct directory *owner, size_t packs);

/* Returns why the job could not be started, or NULL. */
const char *launch_job(struct job *job, struct child *child);

/* Most packs never call a helper, so the broker is started at the first request. */
void launch_broker(struct job *job, struct child *child);

/* Closes the descriptors, and ends the broker. */
void launch_close(struct child *child);

/* Has `launch_finish` wait for a child that has been killed, so that the answer need not. */
void launch_reap_later(process_id pid);

/* Afterwards no child is left. */
void launch_finish(void);
