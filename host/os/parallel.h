/* Spreads independent jobs over a few threads. They have all ended when the call returns, so the rest of the host never
 * meets a second thread. A job must neither allocate nor free, as the release binary's malloc takes no lock. */
#pragma once

#include <stddef.h>

enum { PARALLEL_MOST_THREADS = 4 };

/* `thread` is below PARALLEL_MOST_THREADS, and no two jobs that run at once have the same. */
typedef void parallel_job(size_t index, size_t thread, void *context);

/* Runs the jobs from 0 to `count` - 1, and starts them in that order. A few jobs are not worth a thread, and then they
 * run in the caller's, as they do where the system gives no other. */
void parallel_run(size_t count, parallel_job *job, void *context);
