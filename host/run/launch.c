#include "run/launch.h"

#include "base/memory.h"
#include "handler/printed.h"
#include "os/platform.h"
#include "pack/broker.h"
#include "pack/confined.h"
#include "pack/order.h"
#include "worker/report.h"
#include "worker/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_PREPARED = 8, MOST_UNREAPED = 2 };

static struct child prepared[MOST_PREPARED];
static size_t prepared_count;
static bool has_launched; /* and so may hold what a handler said */

static pid_t *unreaped;
static size_t unreaped_count;

static void settle_in(int printed) {
  setpgid(0, 0);
  platform_die_with_parent();
  signal(SIGTERM, SIG_DFL);
  close(STDIN_FILENO); /* which also frees a descriptor for the next line */
  int nothing = open("/dev/null", O_RDWR), sink = printed >= 0 ? printed : nothing;
  if (dup2(sink, STDOUT_FILENO) < 0 || dup2(sink, STDERR_FILENO) < 0) _exit(1);
}

/* Returns the child's ends of its lines in `channel` and, for a pack, in `requests`. */
static const char *fork_child(struct child *child, int *channel, int *requests) {
  int pipe_ends[2] = {-1, -1}, socket_ends[2] = {-1, -1};
  bool connected = platform_pipe(pipe_ends) && (!requests || platform_socket_pair(socket_ends));
  *child = (struct child){-1, 0, pipe_ends[0], connected ? printed_open() : -1, socket_ends[0]};
  platform_stay_here(0);
  if (connected) child->pid = fork();
  const char *problem = child->pid < 0 ? strerror(errno) : NULL;
  if (child->pid == 0) {
    close(pipe_ends[0]);
    platform_roam();
    settle_in(child->printed);
  } else {
    close(pipe_ends[1]);
    if (requests) close(socket_ends[1]);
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
  /* Either may be in the other's place, so both move out of the way first. */
  channel = fcntl(channel, F_DUPFD, CONFINED_DESCRIPTORS);
  requests = fcntl(requests, F_DUPFD, CONFINED_DESCRIPTORS);
  if (dup2(channel, CONFINED_CHANNEL) < 0 || dup2(requests, CONFINED_REQUESTS) < 0) _exit(1);
  platform_close_from(CONFINED_DESCRIPTORS);
  return NULL;
}

static void erase(struct text text) {
  for (volatile char *byte = (char *)text.data; text.size; text.size--) *byte++ = '\0';
}

void launch_prepare(const struct directory *owner, size_t packs) {
  while (!has_launched && prepared_count < packs && prepared_count < MOST_PREPARED) {
    struct child *child = &prepared[prepared_count];
    if (fork_for_pack(child)) {
      launch_close(child);
      return;
    }
    if (child->pid == 0) {
      for (char **entry = environ; *entry; entry++) erase(text_of(*entry));
      environ[0] = NULL;
      erase(buffer_text(&owner->config_text));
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
  execve(executable, (char *[]){executable, CONFINED_ARGUMENT, NULL}, (char *[]){NULL});
  _exit(1);
}

static const char *start_pack(const struct job *job, struct child *child) {
  const char *problem = NULL;
  if (prepared_count)
    *child = prepared[--prepared_count];
  else
    problem = start_fresh(child);
  if (problem) return problem;
  struct buffer order = {0};
  order_write(&order, job);
  /* If this fails the process is gone, which its channel will show. */
  mailbox_send(&(struct mailbox){.fd = child->requests}, &(struct message){.text = buffer_text(&order)});
  buffer_free(&order);
  return NULL;
}

const char *launch_job(struct job *job, struct child *child) {
  *child = NO_CHILD;
  has_launched = true;
  while (unreaped_count > MOST_UNREAPED) launch_reap(unreaped[--unreaped_count]);
  return job->handlers[0].directory->is_pack ? start_pack(job, child) : start_worker(job, child);
}

void launch_broker(struct job *job, struct child *child) {
  platform_stay_here(child->pid);
  child->broker = fork();
  if (child->broker == 0) {
    settle_in(child->printed);
    broker_run(job, child->requests);
  }
  close(child->requests);
  child->requests = -1;
}

void launch_close(struct child *child) {
  const int descriptors[] = {child->channel, child->printed, child->requests};
  for (size_t i = 0; i < COUNT_OF(descriptors); i++)
    if (descriptors[i] >= 0) close(descriptors[i]);
  if (child->broker <= 0) return;
  kill(child->broker, SIGTERM);
  kill(child->broker, SIGCONT);
  launch_reap_later(child->broker);
}

void launch_reap_later(pid_t pid) {
  unreaped = memory_extend(unreaped, unreaped_count, sizeof *unreaped);
  unreaped[unreaped_count++] = pid;
}

int launch_reap(pid_t pid) {
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

void launch_finish(void) {
  while (prepared_count) {
    kill(prepared[--prepared_count].pid, SIGKILL);
    launch_reap_later(prepared[prepared_count].pid);
  }
  while (unreaped_count) launch_reap(unreaped[--unreaped_count]);
}
