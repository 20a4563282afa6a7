#include "run/monitor.h"

#include "base/memory.h"
#include "handler/printed.h"
#include "os/signals.h"
#include "run/launch.h"
#include "run/wait.h"
#include "worker/report.h"

/* Most runs are over by then. Until then messages pile up in the pipe, which saves a wake-up for each. */
#define BATCHING_TIME (2 * MILLISECOND)
/* How long a worker that is out of time has to say where it was. */
#define GRACE_PERIOD (20 * MILLISECOND)
/* After SIGTERM the client waits about a second and a half. */
#define AFTER_STOP_REQUEST (800 * MILLISECOND)

enum { MOST_UNPRODUCTIVE_WORKERS = 3 };

/* What a pack may have this process keep, beside room for rewriting the event. A message counts for its record too. */
enum { PACK_MEGABYTES = 8, PACK_EVENT_COPIES = 4, MESSAGE_COST = 128 };

struct worker {
  struct job *job;
  struct child child;
  struct mailbox inbox;
  bool trusted;
  size_t *allowance; /* bytes that it may still send */
  struct handler *current;
  microseconds step_started, step_deadline;
  bool warned; /* that its step is out of time */
};

enum ending { GOING_ON, DONE, HUNG_UP, OVERDUE, INTERRUPTED, GARBLED, FLOODED };

static bool hurrying;

static void start_step(struct worker *worker, struct handler *handler, microseconds deadline) {
  worker->current = handler;
  worker->warned = false;
  worker->step_started = clock_now();
  worker->step_deadline = clock_earlier(deadline, worker->job->deadline);
}

static enum ending take_message(struct worker *worker, const struct message *message) {
  struct job *job = worker->job;
  if (message->kind == MESSAGE_DONE) return DONE;
  if (message->handler >= job->count || job->handlers[message->handler].finished) return GARBLED;
  if (message->kind == MESSAGE_COUNTED && (message->number < 0 || message->number > UINT32_MAX * SECOND))
    return GARBLED;
  if (message->text.size + MESSAGE_COST > *worker->allowance) return FLOODED;
  *worker->allowance -= message->text.size + MESSAGE_COST;
  struct handler *handler = &job->handlers[message->handler];
  handler_note(handler, job->call, message);
  switch (message->kind) {
  case MESSAGE_CHILD: handler->child_group = worker->trusted ? (process_id)message->number : 0; break;
  case MESSAGE_COUNTED:
    job->instructions = message->number < job->instructions ? job->instructions - message->number : 0;
    break;
  case MESSAGE_FINISHED: start_step(worker, NULL, NEVER); break;
  case MESSAGE_LOADING:
  case MESSAGE_RUNNING: start_step(worker, handler, message->number); break;
  default: break;
  }
  return GOING_ON;
}

static enum ending receive(struct worker *worker) {
  if (!mailbox_fill(&worker->inbox)) return HUNG_UP;
  struct message message;
  enum message_status status;
  while ((status = mailbox_take(&worker->inbox, &message)) == MESSAGE_COMPLETE) {
    enum ending ending = take_message(worker, &message);
    if (ending != GOING_ON) return ending;
  }
  if (status == MESSAGE_INVALID) return GARBLED;
  return worker->inbox.bytes.size - worker->inbox.taken > *worker->allowance ? FLOODED : GOING_ON;
}

/* Whether there is something to receive. On the way it starts a pack's broker, once that is asked for. */
static bool await(struct worker *worker, enum stream_event event, microseconds deadline) {
  enum { CHANNEL, REQUESTS };
  struct stream_wait streams[] = {{worker->child.channel, event}, {worker->child.requests, STREAM_READABLE}};
  if (!wait_for_streams(streams, COUNT_OF(streams), deadline)) return false;
  if (streams[REQUESTS].is_ready && !streams[REQUESTS].has_closed) launch_broker(worker->job, &worker->child);
  return streams[CHANNEL].is_ready;
}

static enum ending follow(struct worker *worker) {
  await(worker, STREAM_HUNG_UP, clock_now() + BATCHING_TIME);
  for (;;) {
    bool ready = await(worker, STREAM_READABLE, worker->step_deadline);
    enum ending ending = ready ? receive(worker) : GOING_ON;
    if (ending != GOING_ON) return worker->warned && ending == HUNG_UP ? OVERDUE : ending;
    if (signal_stop_was_requested() && !hurrying) return INTERRUPTED;
    microseconds now = clock_now();
    if (now >= worker->job->deadline + GRACE_PERIOD) return OVERDUE;
    /* With messages still to read, the step's deadline may be that of one long over. */
    if (ready || now < worker->step_deadline) continue;
    if (worker->warned) return OVERDUE;
    signal_process(worker->child.pid, SIGNAL_OVERDUE);
    worker->warned = true;
    worker->step_deadline = now + GRACE_PERIOD;
  }
}

static void kill_all(const struct worker *worker) {
  signal_process(worker->child.pid, SIGNAL_KILL); /* in case it has not made its group yet */
  signal_group(worker->child.pid, SIGNAL_KILL);
  for (size_t i = 0; i < worker->job->count; i++) {
    struct handler *handler = &worker->job->handlers[i];
    if (handler->child_group > 1) signal_group(handler->child_group, SIGNAL_KILL);
    handler->child_group = 0;
  }
}

static void describe_end(struct buffer *cause, enum ending ending, struct process_exit end) {
  if (ending == INTERRUPTED)
    buffer_add_string(cause, "was still running when the client told the hook to stop");
  else if (ending == GARBLED)
    buffer_add_string(cause, "sent the host a message that makes no sense");
  else if (ending == FLOODED)
    buffer_add_string(cause, "returned more than a pack may: the limit is 8 MB");
  else if (end.signal)
    buffer_format(cause, "crashed or was killed: %s", process_signal_name(end.signal));
  else
    buffer_format(cause, "exited with status %d", end.code);
}

static void note(const struct worker *worker, enum message_kind kind, int64_t number, struct text text) {
  handler_note(worker->current, worker->job->call, &(struct message){.kind = kind, .number = number, .text = text});
}

static void fail_current(const struct worker *worker, enum ending ending, struct process_exit end) {
  struct buffer cause = {0}, printed = {0};
  describe_end(&cause, ending, end);
  printed_take(worker->child.printed, &printed);
  note(worker, MESSAGE_PRINTED, 0, buffer_text(&printed));
  note(worker, MESSAGE_SPENT, clock_now() - worker->step_started, TEXT(""));
  if (ending == OVERDUE) note(worker, MESSAGE_OVERDUE, 0, TEXT(""));
  handler_abandon(worker->current, worker->job->call, buffer_text(&cause));
  buffer_free(&cause);
  buffer_free(&printed);
}

static enum ending supervise(struct worker *worker) {
  enum ending ending = follow(worker);
  if (ending == INTERRUPTED) {
    signal_process(worker->child.pid,
                   SIGNAL_STOP_REQUEST); /* which waits while it is starting a program, so that we learn of that */
    while (wait_for_stream(worker->child.channel, STREAM_READABLE, NEVER) && receive(worker) == GOING_ON) continue;
  }
  kill_all(worker);
  /* A file that was only loaded when the worker was done or interrupted has done nothing wrong, and gets its turn. */
  bool blameless = !worker->current || ((ending == DONE || ending == INTERRUPTED) && !worker->current->ran);
  if (blameless)
    launch_reap_later(worker->child.pid);
  else
    fail_current(worker, ending, process_wait(worker->child.pid));
  return ending;
}

/* Returns why the worker could not be started, or NULL. */
static const char *run_worker(struct job *job, size_t *allowance, bool *done) {
  struct worker worker = {job, .trusted = !job->handlers[0].directory->is_pack, .step_deadline = job->deadline};
  worker.allowance = allowance;
  const char *problem = launch_job(job, &worker.child);
  worker.inbox.fd = worker.child.channel;
  *done = !problem && supervise(&worker) == DONE;
  launch_close(&worker.child);
  buffer_free(&worker.inbox.bytes);
  return problem;
}

static bool has_time(struct job *job) {
  static microseconds latest = NEVER;
  if (signal_stop_was_requested() && !hurrying) {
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
  else if (job->handlers[0].directory->is_pack)
    buffer_add_string(&cause, "was not reached within its pack's time limit");
  else
    buffer_add_string(&cause, "was not reached before the whole run's timeout");
  for (size_t i = 0; i < job->count; i++) handler_abandon(&job->handlers[i], job->call, buffer_text(&cause));
  buffer_free(&cause);
}

void monitor_job(struct job *job) {
  size_t unfinished = job_unfinished(job), allowance = SIZE_MAX;
  if (unfinished && job->handlers[0].directory->is_pack)
    allowance = PACK_MEGABYTES * MEGABYTE + PACK_EVENT_COPIES * json_source(job->call->event).size;
  const char *problem = NULL;
  for (int unproductive = 0; unfinished && !problem && has_time(job);) {
    bool done;
    const char *failure = run_worker(job, &allowance, &done);
    if (done && job->scope == JOB_RUN_REWRITERS) return;
    size_t left = job_unfinished(job);
    if (left == unfinished && ++unproductive == MOST_UNPRODUCTIVE_WORKERS)
      problem = failure ? failure : "its process died";
    unfinished = left;
  }
  if (unfinished) give_up(job, problem);
}
