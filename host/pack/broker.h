/* The process that serves a pack's helper calls. It runs none of the pack's code: only luahook.pack.broker, which
 * checks each request against the grants and then calls the same helpers as everyone else. */
#pragma once

#include "handler/job.h"

/* Serves `requests` until the pack hangs up. SIGTERM ends it, with any program that it is waiting for. */
_Noreturn void broker_run(struct job *job, int requests);
