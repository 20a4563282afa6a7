/* The process that runs handlers, each in a Lua state of its own. */
#pragma once

#include "dispatch/job.h"

/* Runs the job's unfinished handlers, reporting on `channel`. Stdout and stderr already go to `printed`. */
_Noreturn void worker_run(struct job *job, int channel, int printed);
