#include "pack/confined.h"

#include "base/memory.h"
#include "os/environment.h"
#include "os/platform.h"
#include "os/stream.h"
#include "pack/job_message.h"
#include "worker/path_key.h"
#include "worker/report.h"
#include "worker/worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The kernel's cap on memory is a backstop for what Lua's count does not see: the event, decoded, and the host's own.
 */
enum { EVENT_GROWTH = 64, SPARE_MEGABYTES = 512, ALL_SOURCES_MEGABYTES = 16 };

static struct job job;

/* The handlers' files are read while that is still possible, so that a pack which needs no helper needs no broker. */
static struct buffer *sources;

static void read_sources(void) {
  sources = memory_zeroed(job.count, sizeof *sources);
  size_t total = 0;
  for (size_t i = 0; i < job.count && total < ALL_SOURCES_MEGABYTES * MEGABYTE; i++) {
    const struct handler *handler = &job.handlers[i];
    if (!handler->finished && directory_read(handler->directory, handler->name, &sources[i])) buffer_free(&sources[i]);
    total += sources[i].size;
  }
}

static struct message exchange(enum message_kind kind, microseconds deadline, struct text text) {
  static struct mailbox broker = {.fd = CONFINED_REQUESTS};
  struct message answer = {kind, report_subject(), deadline, text};
  if (!mailbox_send(&broker, &answer)) report_and_exit(MESSAGE_FAILED, 0, "lost the process that serves its helpers");
  for (;;) {
    if (!mailbox_receive(&broker, &answer))
      report_and_exit(MESSAGE_FAILED, 0, "lost the process that serves its helpers");
    if (answer.kind != MESSAGE_WARNED) return answer;
    if (!job.handlers[report_subject()].warning.size) report(MESSAGE_WARNED, 0, answer.text);
  }
}

static struct text ask_broker(struct text request, microseconds deadline) {
  return exchange(MESSAGE_RUNNING, deadline, request).text;
}

static const char *read_script(const struct directory *pack, const char *name, struct buffer *source) {
  (void)pack;
  size_t own = report_subject();
  if (sources[own].data && strcmp(name, job.handlers[own].name) == 0) {
    buffer_add(source, buffer_text(&sources[own]));
    return NULL;
  }
  struct message answer = exchange(MESSAGE_LOADING, job.deadline, text_of(name));
  buffer_add(source, answer.text);
  errno = (int)answer.number;
  return answer.kind == MESSAGE_LOADED ? NULL : text_copy(answer.text);
}

static _Noreturn void refuse_to_run(const char *problem) {
  char *cause = string_format("did not run, because the sandbox could not be closed: %s", problem);
  for (size_t i = 0; i < job.count; i++) {
    if (job.handlers[i].finished) continue;
    report_on(&job.handlers[i], NULL);
    report(MESSAGE_FAILED, 0, text_of(cause));
    report(MESSAGE_FINISHED, 0, TEXT(""));
  }
  report_close();
}

void confined_run(void) {
  static struct mailbox supervisor = {.fd = CONFINED_REQUESTS};
  struct message message;
  if (!mailbox_receive(&supervisor, &message) || !job_message_read(message.text, &job) || !job.count) _Exit(1);
  report_open(&job, CONFINED_CHANNEL, STANDARD_OUTPUT);
  read_sources();
  path_key_prepare(job.call);
  environment_load_time_zone();
  size_t memory = directory_limits(job.handlers[0].directory, job.call->type).memory;
  const char *problem = platform_confine(2 * memory + EVENT_GROWTH * message.text.size + SPARE_MEGABYTES * MEGABYTE);
  if (problem) refuse_to_run(problem);
  struct vm_owner owner = report_owner;
  owner.read_script = read_script;
  owner.ask_broker = ask_broker;
  worker_run(&job, &owner);
}
