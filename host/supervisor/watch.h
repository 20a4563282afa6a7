/* Runs a job in worker processes: follows each, kills it when a handler is out of time, and forks another for the rest.
 */
#pragma once

#include "dispatch/job.h"

/* Afterwards every handler that the job's scope covers has finished, one way or another. */
void watch_job(struct job *job);
