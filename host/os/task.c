#include "os/task.h"

#include "base/memory.h"
#include "os/platform.h"
#include "os/posix.h"
#include "os/process_steps.h"
#include "os/stream.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* How long to go on reading once the program has ended, where a child of it holds the streams. As in Claude Code. */
#define LINGER (500 * MILLISECOND)
/* How long a program that is out of time has for cleaning up. */
#define AFTER_SIGTERM (50 * MILLISECOND)

enum { LONGEST_LINE = 4096 };
enum { OUTPUT, ERRORS, EXIT, WATCHED };

struct task {
  struct task *next;
  pid_t pid;
  int fds[WATCHED];
  size_t output_limit;
  microseconds deadline;
  void (*started)(pid_t group);
  bool ended;    /* its process has */
  bool complete; /* there is nothing more to wait for */
  struct process_result result;
};

static struct task *tasks;

static void close_watched(struct task *task, int which) {
  stream_close(task->fds[which]);
  task->fds[which] = -1;
}

static void free_task(struct task *task) {
  for (int which = 0; which < WATCHED; which++) close_watched(task, which);
  free(task);
}

const char *task_start(const struct process_request *request, struct task **started) {
  int output[2] = {-1, -1}, errors[2] = {-1, -1};
  pid_t pid = 0;
  bool connected = platform_socket_pair(output) && platform_socket_pair(errors);
  const char *problem = connected ? process_start(request, output[1], errors[1], &pid) : strerror(errno);
  stream_close(output[1]);
  stream_close(errors[1]);

  struct task *task = memory_zeroed(1, sizeof *task);
  *task = (struct task){tasks, pid, {output[0], errors[0], -1}, request->output_limit, request->deadline};
  task->started = request->started;
  if (problem) {
    free_task(task);
    return problem;
  }
  task->fds[EXIT] = platform_watch_child(pid);
  *started = tasks = task;
  return NULL;
}

/* What is still written is thrown away. Closing the stream instead would kill the writer. */
static void complete(struct task *task) {
  for (int which = OUTPUT; which <= ERRORS; which++) {
    if (task->fds[which] >= 0 && !task->result.timed_out) process_discard(task->fds[which]);
    close_watched(task, which);
  }
  task->complete = true;
}

static void pass_deadline(struct task *task) {
  if (!task->ended && !task->result.timed_out) {
    kill(-task->pid, SIGTERM);
    task->result.timed_out = true;
    task->deadline = clock_now() + AFTER_SIGTERM;
    return;
  }
  complete(task);
}

static void advance(struct task *task, const struct stream_wait watched[WATCHED]) {
  struct process_result *result = &task->result;
  if (watched[OUTPUT].is_ready)
    process_read(&task->fds[OUTPUT], &result->output, task->output_limit, &result->truncated);
  if (watched[ERRORS].is_ready)
    process_read(&task->fds[ERRORS], &result->errors, task->output_limit, &result->truncated);
  if (!task->ended && process_has_ended(task->pid)) {
    task->ended = true;
    close_watched(task, EXIT);
    task->deadline = clock_earlier(task->deadline, clock_now() + LINGER);
  } else if (clock_now() >= task->deadline) {
    pass_deadline(task);
  }
  if (task->ended && task->fds[OUTPUT] < 0 && task->fds[ERRORS] < 0) task->complete = true;
  if (task->complete && result->timed_out) kill(-task->pid, SIGKILL);
}

/* Waits until something happens to any task, and deals with it. */
static void serve_all(void) {
  size_t count = 0;
  struct stream_wait *watched = NULL;
  microseconds deadline = NEVER;
  for (struct task *task = tasks; task; task = task->next) {
    if (task->complete) continue;
    for (int which = 0; which < WATCHED; which++) {
      watched = memory_extend(watched, count, sizeof *watched);
      watched[count++] = (struct stream_wait){task->fds[which], STREAM_READABLE};
    }
    deadline = clock_earlier(deadline, task->deadline);
    if (!task->ended && task->fds[EXIT] < 0) deadline = clock_earlier(deadline, clock_now() + LOOK_AGAIN_AFTER);
  }
  stream_wait(watched, count, deadline);
  size_t first = 0;
  for (struct task *task = tasks; task && first < count; task = task->next) {
    if (task->complete) continue;
    advance(task, watched + first);
    first += WATCHED;
  }
  free(watched);
}

struct text task_wait_for_line(struct task *task) {
  const struct buffer *output = &task->result.output;
  while (!task->complete && output->size < LONGEST_LINE && !text_contains(buffer_text(output), "\n")) serve_all();
  return (struct text){output->data, output->size < LONGEST_LINE ? output->size : LONGEST_LINE};
}

static void forget(struct task *task) {
  struct task **link = &tasks;
  while (*link != task) link = &(*link)->next;
  *link = task->next;
  task->started(0);
  free_task(task);
}

void task_finish(struct task *task, struct process_result *result) {
  while (!task->complete) serve_all();
  *result = task->result;
  result->code = process_wait_for_code(task->pid);
  forget(task);
}

void task_release(struct task *task) {
  complete(task);
  buffer_free(&task->result.output);
  buffer_free(&task->result.errors);
  forget(task);
}
