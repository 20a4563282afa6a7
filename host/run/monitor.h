/* Runs a job in worker processes: follows each, kills it when a handler is out of time, and forks another for the rest.
 */
#pragma once

#include "handler/job.h"

/* Afterwards every handler that the job's scope covers has finished, one way or another. */
void monitor_job(struct job *job);
