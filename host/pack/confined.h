/* The process that runs a pack's code. It can open nothing, and asks its broker for all that helpers do. */
#pragma once

/* With this as its only argument, the binary is such a process. */
#define CONFINED_ARGUMENT "--confined"

/* Its descriptors: the line to the supervisor, and a socket on which it gets its job and then talks to its broker. */
enum { CONFINED_CHANNEL = 3, CONFINED_REQUESTS };

/* Waits for a job, closes the sandbox, and runs the job's handlers. */
_Noreturn void confined_run(void);
