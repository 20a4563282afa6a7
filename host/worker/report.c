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
} line;

size_t report_subject(void) { return (size_t)(line.handler - line.job->handlers); }

static struct message about_handler(enum message_kind kind, int64_t number, struct text text) {
  return (struct message){kind, report_subject(), number, text};
}

void report_on(struct handler *handler, const struct vm *vm) {
  line.handler = handler;
  line.vm = vm;
}

/* Only a rewrite matters to the handlers that follow. One that lacks `rewrites` fails, which withholds the output. */
static bool reply_matters_here(void) {
  if (handler_rewrites(line.handler)) return true;
  return line.job->call->type->traits & REWRITES_OUTPUT && !line.handler->directory->is_pack;
}

void report(enum message_kind kind, int64_t number, struct text text) {
  struct message message = about_handler(kind, number, text);
  message_write(&line.waiting, &message);
  if (kind != MESSAGE_REPLIED || reply_matters_here()) handler_note(line.handler, line.job->call, &message);
}

void report_flush(void) {
  line.writing = true;
  if (file_write_all(line.channel, buffer_text(&line.waiting))) _Exit(1);
  line.writing = false;
  buffer_resize(&line.waiting, 0);
}

void report_printed(void) {
  struct buffer printed = {0};
  fflush(stdout);
  printed_take(line.printed, &printed);
  if (printed.size) report(MESSAGE_PRINTED, 0, buffer_text(&printed));
  buffer_free(&printed);
}

void report_close(void) {
  report_flush();
  stream_close(line.channel); /* the supervisor can answer while this process is torn down */
  _Exit(0);
}

void report_and_exit(enum message_kind kind, int at_line, const char *cause) {
  report(kind, at_line, text_of(cause));
  if (line.vm) report(MESSAGE_COUNTED, line.vm->executed, TEXT(""));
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
  if (!line.handler->warning.size) report(MESSAGE_WARNED, 0, text_of(text));
}

static void leave(call_part part, struct text reason) { report(MESSAGE_LEFT, part, reason); }

const struct vm_owner report_owner = {stop, warn, child_started, directory_read, .leave_unapproved = leave};

/* Reading the Lua state here is not safe, but the process is about to be killed, and the worst that can come of it is
 * a message with no line. */
static void report_line(int signal_number) {
  (void)signal_number;
  if (!line.vm || clock_now() < line.vm->deadline) return;
  if (!line.writing && line.vm->L) {
    struct message message = about_handler(MESSAGE_OVERDUE, vm_line(line.vm, line.vm->L), TEXT(""));
    struct message_header header = message_header(&message);
    file_write_all(line.channel, (struct text){(const char *)&header, sizeof header});
  }
  _Exit(1);
}

void report_open(struct job *job, int channel, int printed) {
  line.job = job;
  line.handler = job->handlers;
  line.channel = channel;
  line.printed = printed;
  signal_catch(SIGNAL_OVERDUE, report_line);
}
