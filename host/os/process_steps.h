/* The steps of running a program, which process.c and task.c share. */
#pragma once

#include "os/process.h"

/* How often to look for the end of a child on a system that cannot tell of it. */
#define LOOK_AGAIN_AFTER (4 * MILLISECOND)

/* Starts the program on these streams, and tells `request->started`. Returns why it could not, or NULL. */
const char *process_start(const struct process_request *request, int output, int errors, process_id *child);

/* Reads once, and closes `fd` at its end. */
void process_read(int *fd, struct buffer *into, size_t limit, bool *truncated);

/* Has all that comes on `fd` read and dropped, also after this process has ended. */
void process_discard(int fd);

bool process_has_ended(process_id child);

/* Returns the `code` of its result. */
int process_wait_for_code(process_id child);
