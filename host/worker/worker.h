/* The process that runs handlers, each in a Lua state of its own. */
#pragma once

#include "handler/job.h"
#include "vm/vm.h"

/* Runs the job's unfinished handlers. `report_open` has been called. */
_Noreturn void worker_run(struct job *job, const struct vm_owner *owner);
