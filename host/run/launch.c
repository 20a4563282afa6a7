#include "run/launch.h"

#include "base/memory.h"
#include "os/environment.h"
#include "os/fork.h"
#include "os/platform.h"
#include "os/signals.h"
#include "pack/broker.h"
#include "pack/confined.h"
#include "pack/job_message.h"
#include "worker/report.h"
#include "worker/worker.h"

#include <errno.h>
#include <string.h>

enum { MOST_PREPARED = 8, MOST_UNREAPED = 2 };

static struct child prepared[MOST_PREPARED];
static size_t prepared_count;
static bool has_launched; /* and so may hold what a handler said */

static process_id *unreaped;
static size_t unreaped_count;

/* Returns the child's ends of its lines in `channel` and, for a pack, in `requests`. */
static const char *fork_child(struct child *child, int *channel, int *requests) {
  int pipe_ends[2] = {NO_STREAM, NO_STREAM}, socket_ends[2] = {NO_STREAM, NO_STREAM};
  bool connected = fork_open_pipe(pipe_ends) && (!requests || fork_open_socket_pair(socket_ends));
  *child = (struct child){-1, 0, pipe_ends[0], connected ? fork_open_output() : NO_STREAM, socket_ends[0]};
  platform_pin_to_processor(0);
  if (connected) child->pid = fork_process();
  const char *problem = child->pid < 0 ? strerror(errno) : NULL;
  if (child->pid == 0) {
    stream_close(pipe_ends[0]);
    platform_unpin();
    fork_set_up(child->printed);
  } else {
    stream_close(pipe_ends[1]);
    if (requests) stream_close(socket_ends[1]);
  }
  *channel = pipe_ends[1];
  if (requests) *requests = socket_ends[1];
  return problem;
}

static const char *start_worker(struct job *job, struct child *child) {
  int channel;
  const char *problem = fork_child(child, &channel, NULL);
  if (child->pid != 0) return problem;
  report_open(job, channel, child->printed);
  worker_run(job, &report_owner);
}

/* Returns in both processes. The child then has its two lines where `confined_run` expects them, and nothing else. */
static const char *fork_for_pack(struct child *child) {
  int channel, requests;
  const char *problem = fork_child(child, &channel, &requests);
  if (child->pid != 0) return problem;
  fork_keep_only(channel, requests);
  return NULL;
}

void launch_prepare(const struct directory *owner, size_t packs) {
  while (!has_launched && prepared_count < packs && prepared_count < MOST_PREPARED) {
    struct child *child = &prepared[prepared_count];
    if (fork_for_pack(child)) {
      launch_close(child);
      return;
    }
    if (child->pid == 0) {
      environment_erase();
      memory_erase(owner->config_text.data, owner->config_text.size);
      confined_run();
    }
    prepared_count++;
  }
}

static const char *start_fresh(struct child *child) {
  static char *executable;
  if (!executable && !(executable = platform_executable())) return "the luahook executable cannot be found";
  const char *problem = fork_for_pack(child);
  if (child->pid != 0) return problem;
  fork_execute(executable, CONFINED_ARGUMENT);
}

static const char *start_pack(const struct job *job, struct child *child) {
  const char *problem = NULL;
  if (prepared_count)
    *child = prepared[--prepared_count];
  else
    problem = start_fresh(child);
  if (problem) return problem;
  struct buffer message = {0};
  job_message_write(&message, job);
  /* If this fails the process is gone, which its channel will show. */
  mailbox_send(&(struct mailbox){.fd = child->requests}, &(struct message){.text = buffer_text(&message)});
  buffer_free(&message);
  return NULL;
}

const char *launch_job(struct job *job, struct child *child) {
  *child = NO_CHILD;
  has_launched = true;
  while (unreaped_count > MOST_UNREAPED) process_wait(unreaped[--unreaped_count]);
  return job->handlers[0].directory->is_pack ? start_pack(job, child) : start_worker(job, child);
}

void launch_broker(struct job *job, struct child *child) {
  platform_pin_to_processor(child->pid);
  child->broker = fork_process();
  if (child->broker == 0) {
    fork_set_up(child->printed);
    broker_run(job, child->requests);
  }
  stream_close(child->requests);
  child->requests = NO_STREAM;
}

void launch_close(struct child *child) {
  stream_close(child->channel);
  stream_close(child->printed);
  stream_close(child->requests);
  if (child->broker <= 0) return;
  signal_process(child->broker, SIGNAL_STOP_REQUEST);
  signal_process(child->broker, SIGNAL_CONTINUE);
  launch_reap_later(child->broker);
}

void launch_reap_later(process_id pid) {
  unreaped = memory_extend(unreaped, unreaped_count, sizeof *unreaped);
  unreaped[unreaped_count++] = pid;
}

void launch_finish(void) {
  while (prepared_count) {
    signal_process(prepared[--prepared_count].pid, SIGNAL_KILL);
    launch_reap_later(prepared[prepared_count].pid);
  }
  while (unreaped_count) process_wait(unreaped[--unreaped_count]);
}
