/* Copies of this process, and the lines between them. A copy leads a process group, holds none of the client's streams,
 * and does not outlive its parent. */
#pragma once

#include "os/process.h"

/* The two ends close when another program is started. A pipe is read at its first end; a socket pair goes both ways. */
bool fork_open_pipe(int ends[2]);
bool fork_open_socket_pair(int ends[2]);

/* A nameless file for what a copy prints, or NO_STREAM. It holds at most 64 MB, so a flood fills no disk or memory. */
int fork_open_output(void);

/* Returns 0 in the copy and its id in the parent. -1 leaves the cause in errno. */
process_id fork_process(void);

/* The first thing for a copy to do. What it prints then goes to `output`, or with NO_STREAM nowhere. */
void fork_set_up(int output);

/* Gives the streams the descriptors that follow the standard ones, in order, and closes all others. */
void fork_keep_only(int first, int second);

/* Turns the copy into the program, with one argument and no environment. */
_Noreturn void fork_execute(const char *program, const char *argument);
