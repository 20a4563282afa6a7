#include "worker/report.h"

#include "handler/printed.h"
#include "os/file.h"
#include "os/signals.h"
#include "os/stream.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static struct {
  struct job *job;
  int channel, printed;
  struct buffer waiting;
  struct handler *handler;
  const struct vm *vm;
  volatile sig_atomic_t writing;
} worker;

size_t report_subject(void) { return (size_t)(worker.handler - worker.job->handlers); }

static struct message about_handler(enum message_kind kind, int64_t number, struct text text) {
  return (struct message){kind, report_subject(), number, text};
}

void report_on(struct handler *handler, const struct vm *vm) {
  worker.handler = handler;
  worker.vm = vm;
}

/* Only a rewrite or a refusal matters to the handlers that follow. A rewrite from a handler that lacks `rewrites`
 * fails, which withholds the output. */
static bool reply_matters_here(struct text reply) {
  if (handler_rewrites(worker.handler)) return true;
  if (!worker.handler->directory->is_pack && text_contains(reply, "\"deny\"")) return true;
  return worker.job->call->type->traits & REWRITES_OUTPUT && !worker.handler->directory->is_pack;
}

void report(enum message_kind kind, int64_t number, struct text text) {
  struct message message = about_handler(kind, number, text);
  message_write(&worker.waiting, &message);
  if (kind != MESSAGE_REPLIED || reply_matters_here(text)) handler_note(worker.handler, worker.job->call, &message);
}

void report_flush(void) {
  worker.writing = true;
  if (file_write_all(worker.channel, buffer_text(&worker.waiting))) _Exit(1);
  worker.writing = false;
  buffer_resize(&worker.waiting, 0);
}

void report_printed(void) {
  struct buffer printed = {0};
  fflush(stdout);
  printed_take(worker.printed, &printed);
  if (printed.size) report(MESSAGE_PRINTED, 0, buffer_text(&printed));
  buffer_free(&printed);
}

void report_close(void) {
  report_flush();
  stream_close(worker.channel); /* the supervisor can answer while this process is torn down */
  _Exit(0);
}

void report_and_exit(enum message_kind kind, int at_line, const char *cause) {
  report(kind, at_line, text_of(cause));
  if (worker.vm) report(MESSAGE_COUNTED, worker.vm->executed, TEXT(""));
  report_printed();
  report_flush();
  _Exit(1);
}

static void stop(int at_line, const char *cause) { report_and_exit(MESSAGE_FAILED, at_line, cause); }

static void child_started(process_id group) {
  report(MESSAGE_CHILD, group, TEXT(""));
  report_flush();
}

static void warn(const char *text) {
  if (!worker.handler->warning.size) report(MESSAGE_WARNED, 0, text_of(text));
}

static void leave(call_part part, struct text reason) { report(MESSAGE_LEFT, part, reason); }

const struct vm_owner report_owner = {stop, warn, child_started, directory_read, .leave_unapproved = leave};

/* Reading the Lua state here is not safe, but the process is about to be killed, and the worst that can come of it is
 * a message with no line. */
static void report_line(int signal_number) {
  (void)signal_number;
  if (!worker.vm || clock_now() < worker.vm->deadline) return;
  if (!worker.writing && worker.vm->L) {
    struct message message = about_handler(MESSAGE_OVERDUE, vm_line(worker.vm, worker.vm->L), TEXT(""));
    struct message_header header = message_header(&message);
    file_write_all(worker.channel, (struct text){(const char *)&header, sizeof header});
  }
  _Exit(1);
}

void report_open(struct job *job, int channel, int printed) {
  worker.job = job;
  worker.handler = job->handlers;
  worker.channel = channel;
  worker.printed = printed;
  signal_catch(SIGNAL_OVERDUE, report_line);
}
