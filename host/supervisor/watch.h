/* Runs a job in worker processes: follows each, kills it when a handler is out of time, and forks another for the rest.
 */
#pragma once

#include "dispatch/job.h"

/* Afterwards every handler has finished, one way or another. */
void watch_job(struct job *job);

/* Waits for the last worker to be gone. It comes apart from `watch_job` so that the answer need not wait for it. */
void watch_reap(void);
