/* Programs that run side by side, and end as a client's hooks do: what one leaves in the background goes on. Waiting
 * for any of them serves them all, so none is held up by its output or outlives its deadline. */
#pragma once

#include "os/process.h"

/* Enough for ending a program that has passed its deadline, and for saying so. */
#define TASK_CLOSING_TIME (200 * MILLISECOND)

struct task;

/* Returns why the program could not start, or NULL. */
const char *task_start(const struct process_request *request, struct task **started);

/* Waits until the program has ended or has printed a short line. Returns the start of its output. */
struct text task_wait_for_line(struct task *task);

/* Waits until the program has ended, and frees the task. */
void task_finish(struct task *task, struct process_result *result);

/* Leaves the program running, and frees the task. */
void task_release(struct task *task);
