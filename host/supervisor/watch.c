#include "supervisor/watch.h"

#include "base/platform.h"
#include "dispatch/printed.h"
#include "supervisor/signals.h"
#include "worker/report.h"
#include "worker/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Most runs are over by then. Until then messages pile up in the pipe, which saves a wake-up for each. */
#define UNDISTURBED (2 * MILLISECOND)
/* How long a worker that is out of time has to say where it was. */
#define LAST_WORDS (20 * MILLISECOND)
/* After SIGTERM the client waits about a second and a half. */
#define AFTER_STOP_REQUEST (800 * MILLISECOND)

enum { FIRST_READ = 2048, MOST_FRUITLESS_WORKERS = 3 };

struct worker {
  struct job *job;
  pid_t pid, child_group;
  int channel, printed;
  struct buffer inbox;
  struct handler *current;
  microseconds step_started, step_deadline;
  bool warned; /* that its step is out of time */
};

enum ending { GOING_ON, HUNG_UP, OVERDUE, INTERRUPTED, GARBLED };

static pid_t unreaped;
static bool hurrying;

static _Noreturn void become_worker(const struct worker *worker, int channel) {
  setpgid(0, 0);
  platform_die_with_parent();
  signal(SIGTERM, SIG_DFL);
  close(worker->channel);
  /* Nothing that a handler starts may hold the client's streams. Closing stdin first frees a descriptor for this. */
  close(STDIN_FILENO);
  int nothing = open("/dev/null", O_RDWR), sink = worker->printed >= 0 ? worker->printed : nothing;
  if (dup2(sink, STDOUT_FILENO) < 0 || dup2(sink, STDERR_FILENO) < 0) _exit(1);
  worker_run(worker->job, channel, worker->printed);
}

static const char *start(struct worker *worker) {
  int ends[2];
  if (!platform_pipe(ends)) return strerror(errno);
  worker->channel = ends[0];
  worker->printed = printed_open();
  worker->pid = fork();
  if (worker->pid == 0) become_worker(worker, ends[1]);
  const char *problem = worker->pid < 0 ? strerror(errno) : NULL;
  close(ends[1]);
  return problem;
}

static void start_step(struct worker *worker, struct handler *handler, microseconds deadline) {
  worker->current = handler;
  worker->warned = false;
  worker->step_started = clock_now();
  worker->step_deadline = clock_earlier(deadline, worker->job->deadline);
}

static bool take_message(struct worker *worker, const struct message *message) {
  struct job *job = worker->job;
  if (message->handler >= job->count || job->handlers[message->handler].finished) return false;
  struct handler *handler = &job->handlers[message->handler];
  handler_note(handler, job->call, message);
  if (message->kind == MESSAGE_CHILD) worker->child_group = (pid_t)message->number;
  if (message->kind == MESSAGE_FINISHED) start_step(worker, NULL, NEVER);
  if (message->kind == MESSAGE_LOADING || message->kind == MESSAGE_RUNNING)
    start_step(worker, handler, message->number);
  return true;
}

static enum ending receive(struct worker *worker) {
  struct buffer *inbox = &worker->inbox;
  size_t wanted = inbox->size + FIRST_READ;
  ssize_t got = read(worker->channel, buffer_reserve(inbox, wanted), wanted);
  if (got <= 0) return HUNG_UP;
  buffer_resize(inbox, inbox->size + (size_t)got);
  struct text rest = buffer_text(inbox);
  struct message message;
  enum message_status status;
  while ((status = message_read(&rest, &message)) == MESSAGE_COMPLETE)
    if (!take_message(worker, &message)) return GARBLED;
  if (rest.size < inbox->size) memmove(inbox->data, rest.data, rest.size);
  buffer_resize(inbox, rest.size);
  return status == MESSAGE_INVALID ? GARBLED : GOING_ON;
}

static enum ending follow(struct worker *worker) {
  signals_wait(worker->channel, 0, clock_now() + UNDISTURBED);
  for (;;) {
    bool ready = signals_wait(worker->channel, POLLIN, worker->step_deadline);
    enum ending ending = ready ? receive(worker) : GOING_ON;
    if (ending != GOING_ON) return worker->warned ? OVERDUE : ending;
    if (signals_told_to_stop() && !hurrying) return INTERRUPTED;
    microseconds now = clock_now();
    if (now >= worker->job->deadline + LAST_WORDS) return OVERDUE;
    /* With messages still to read, the step's deadline may be that of one long over. */
    if (ready || now < worker->step_deadline) continue;
    if (worker->warned) return OVERDUE;
    kill(worker->pid, REPORT_LINE_SIGNAL);
    worker->warned = true;
    worker->step_deadline = now + LAST_WORDS;
  }
}

static int reap(pid_t pid) {
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

void watch_reap(void) {
  if (unreaped) reap(unreaped);
  unreaped = 0;
}

static void kill_all(const struct worker *worker) {
  kill(worker->pid, SIGKILL); /* in case it has not made its group yet */
  kill(-worker->pid, SIGKILL);
  if (worker->child_group > 1) kill(-worker->child_group, SIGKILL);
}

static void describe_end(struct buffer *cause, enum ending ending, int status) {
  if (ending == INTERRUPTED)
    buffer_add_string(cause, "was still running when the client told the hook to stop");
  else if (ending == GARBLED)
    buffer_add_string(cause, "sent the host a message that makes no sense");
  else if (WIFSIGNALED(status))
    buffer_format(cause, "crashed or was killed: %s", strsignal(WTERMSIG(status)));
  else
    buffer_format(cause, "exited with status %d", WEXITSTATUS(status));
}

static void note(struct handler *handler, struct job *job, enum message_kind kind, int64_t number, struct text text) {
  handler_note(handler, job->call, &(struct message){.kind = kind, .number = number, .text = text});
}

static void blame(const struct worker *worker, struct handler *handler, enum ending ending, int status) {
  struct buffer cause = {0}, printed = {0};
  describe_end(&cause, ending, status);
  printed_take(worker->printed, &printed);
  note(handler, worker->job, MESSAGE_PRINTED, 0, buffer_text(&printed));
  note(handler, worker->job, ending == OVERDUE ? MESSAGE_OVERDUE : MESSAGE_FAILED, 0, buffer_text(&cause));
  note(handler, worker->job, MESSAGE_SPENT, clock_now() - worker->step_started, TEXT(""));
  note(handler, worker->job, MESSAGE_FINISHED, 0, TEXT(""));
  buffer_free(&cause);
  buffer_free(&printed);
}

static void see_through(struct worker *worker) {
  enum ending ending = follow(worker);
  if (ending == INTERRUPTED) {
    kill(worker->pid, SIGKILL);
    while (signals_wait(worker->channel, POLLIN, NEVER) && receive(worker) == GOING_ON) continue;
  }
  kill_all(worker);
  /* A file that was interrupted while loading has done nothing wrong, and gets another turn. */
  bool at_fault = worker->current && (ending != INTERRUPTED || worker->current->ran);
  if (at_fault)
    blame(worker, worker->current, ending, reap(worker->pid));
  else
    unreaped = worker->pid;
}

static const char *run_worker(struct job *job) {
  watch_reap();
  struct worker worker = {job, .channel = -1, .printed = -1, .step_deadline = job->deadline};
  const char *problem = start(&worker);
  if (!problem) see_through(&worker);
  close(worker.channel);
  close(worker.printed);
  buffer_free(&worker.inbox);
  return problem;
}

static bool has_time(struct job *job) {
  static microseconds latest = NEVER;
  if (signals_told_to_stop() && !hurrying) {
    hurrying = true;
    latest = clock_now() + AFTER_STOP_REQUEST;
  }
  job->deadline = clock_earlier(job->deadline, latest);
  return clock_now() < job->deadline;
}

static void give_up(struct job *job, const char *problem) {
  struct buffer cause = {0};
  if (problem)
    buffer_format(&cause, "could not be started: %s", problem);
  else
    buffer_add_string(&cause, "was not reached before the whole run's timeout");
  for (size_t i = 0; i < job->count; i++) {
    if (job->handlers[i].finished) continue;
    note(&job->handlers[i], job, MESSAGE_FAILED, 0, buffer_text(&cause));
    note(&job->handlers[i], job, MESSAGE_FINISHED, 0, TEXT(""));
  }
  buffer_free(&cause);
}

void watch_job(struct job *job) {
  const char *problem = NULL;
  size_t unfinished = job_unfinished(job);
  for (int fruitless = 0; unfinished && !problem && has_time(job);) {
    const char *failure = run_worker(job);
    size_t left = job_unfinished(job);
    if (left == unfinished && ++fruitless == MOST_FRUITLESS_WORKERS) problem = failure ? failure : "its process died";
    unfinished = left;
  }
  if (unfinished) give_up(job, problem);
}
