#include "worker/worker.h"

#include "base/memory.h"
#include "protocol/matcher.h"
#include "worker/nesting.h"
#include "worker/path_key.h"
#include "worker/report.h"
#include "worker/script.h"

#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

/* One handler's stay in this process. */
struct turn {
  struct job *job;
  struct handler *handler;
  struct vm vm;
  microseconds spent, resumed;
};

static size_t unfinished;

static bool is_over(const struct handler *handler) { return handler->failure.size || handler->skipped.size; }

static void resume(struct turn *turn) {
  turn->resumed = clock_now();
  report_on(turn->handler, &turn->vm);
}

static void begin_step(struct turn *turn, enum message_kind step) {
  turn->handler->ran = step == MESSAGE_RUNNING;
  struct limits limits = handler_limits(turn->handler);
  microseconds deadline = job_step_deadline(turn->job, limits.time, unfinished);
  report(step, deadline, TEXT(""));
  report_flush();
  if (!turn->vm.L) vm_open(&turn->vm);
  vm_limit(&turn->vm, limits, deadline);
}

static void protect(struct turn *turn, lua_CFunction step) {
  struct buffer problem = {0};
  bool done = vm_protect(&turn->vm, step, turn->handler, &problem);
  /* A helper returns at the deadline, and the script could get to its end before the supervisor steps in. */
  if (clock_now() >= turn->vm.deadline) report_and_exit(MESSAGE_OVERDUE, 0, NULL);
  if (!done) report(MESSAGE_FAILED, 0, buffer_text(&problem));
  buffer_free(&problem);
}

static void pause_turn(struct turn *turn) {
  setlocale(LC_ALL, "C"); /* the one thing in Lua's library that would reach the next handler */
  report_printed();
  turn->spent += clock_now() - turn->resumed;
}

static void end_turn(struct turn *turn) {
  if (turn->vm.L) {
    if (turn->handler->ran) report_flush(); /* closing runs the script's finalizers */
    vm_close(&turn->vm);
  }
  pause_turn(turn);
  report(MESSAGE_SPENT, turn->spent, TEXT(""));
  report(MESSAGE_FINISHED, turn->vm.executed, TEXT(""));
  unfinished--;
}

static void test_matcher(const struct handler *handler, const struct call *call) {
  struct buffer scratch = {0}, problem = {0};
  enum regex_result result = matcher_test(json_text(json_get(handler->keys, "matcher"), &scratch), call, &problem);
  if (result == REGEX_NO_MATCH) report(MESSAGE_SKIPPED, 0, TEXT("its `matcher` does not match"));
  if (result == REGEX_FAILED) report(MESSAGE_REJECTED, 0, buffer_text(&problem));
  buffer_free(&scratch);
  buffer_free(&problem);
}

static void load(struct turn *turn) {
  struct handler *handler = turn->handler;
  turn->vm = (struct vm){.owner = &report_owner, handler->directory, turn->job->call, handler->name};
  resume(turn);
  if (!nesting_enter(handler)) {
    report(MESSAGE_SKIPPED, 0, TEXT("it started the program that called this run"));
    return;
  }
  begin_step(turn, MESSAGE_LOADING);
  protect(turn, script_load);
  if (!is_over(handler)) test_matcher(handler, turn->job->call);
  if (!is_over(handler) && turn->job->load_only) report(MESSAGE_SKIPPED, 0, TEXT("it was only loaded"));
}

static void run(struct turn *turn) {
  const struct json *globs = json_get(turn->handler->keys, "path");
  enum coverage coverage = globs ? path_key_coverage(globs, turn->job->call) : COVERS_ALL;
  if (coverage == COVERS_NOTHING) {
    report(MESSAGE_SKIPPED, 0, TEXT("its `path` does not match"));
    return;
  }
  if (coverage == COVERS_PART) report(MESSAGE_PARTIAL, 0, TEXT(""));
  nesting_enter(turn->handler);
  begin_step(turn, MESSAGE_RUNNING);
  protect(turn, script_run);
}

/* A handler that does not rewrite must see the final call, so it waits while any later file might rewrite. */
static bool must_wait(const struct turn *turn) {
  return unfinished > 1 && turn->job->call->type->traits & (REWRITES_INPUT | REWRITES_OUTPUT) &&
         !handler_rewrites(turn->handler);
}

void worker_run(struct job *job, int channel, int printed) {
  report_open(job, channel, printed);
  unfinished = job_unfinished(job);
  struct turn *turns = memory_zeroed(job->count, sizeof *turns);
  for (size_t i = 0; i < job->count; i++) {
    struct turn *turn = &turns[i];
    *turn = (struct turn){job, .handler = &job->handlers[i]};
    if (turn->handler->finished) continue;
    load(turn);
    if (!is_over(turn->handler) && must_wait(turn)) {
      pause_turn(turn);
      continue;
    }
    if (!is_over(turn->handler)) run(turn);
    end_turn(turn);
  }
  for (size_t i = 0; i < job->count; i++) {
    if (job->handlers[i].finished) continue;
    resume(&turns[i]);
    run(&turns[i]);
    end_turn(&turns[i]);
  }
  report_flush();
  close(channel); /* the supervisor can answer while this process is torn down */
  _exit(0);
}
