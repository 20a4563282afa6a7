/* Other programs, started without a shell, each in a session of its own. */
#pragma once

#include "base/buffer.h"
#include "os/clock.h"

typedef int process_id;

struct process_request {
  const char *program; /* a path; `process_find` makes one of a name */
  char *const *argv, *const *environment;
  const char *folder;
  struct text input;
  size_t output_limit; /* for each stream; the rest is read and dropped */
  microseconds deadline;
  void (*started)(process_id group); /* told the group while it runs, and 0 afterwards */
};

struct process_result {
  int code; /* the exit status, or 128 plus the signal that ended it */
  bool timed_out, truncated;
  struct buffer output, errors;
};

bool process_is_executable(const char *path);

/* The executable that `name` means on `search_path`, or NULL. Relative folders on that path are not searched. */
char *process_find(const char *name, const char *search_path);

/* Runs the program to its end, then ends what it left in its group. Returns why it could not start, or NULL. */
const char *process_run(const struct process_request *request, struct process_result *result);

/* Starts a program that outlives the hook and holds none of its streams. */
const char *process_detach(const struct process_request *request, process_id *child);

/* How a process ended: by a signal, or else with a code. */
struct process_exit {
  int code, signal;
};

/* Waits until the child has ended. Its id is free afterwards. */
struct process_exit process_wait(process_id child);

const char *process_signal_name(int signal);
