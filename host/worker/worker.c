#include "worker/worker.h"

#include "base/memory.h"
#include "handler/nesting.h"
#include "protocol/matcher.h"
#include "worker/path_key.h"
#include "worker/report.h"
#include "worker/script.h"

#include <locale.h>

/* One handler's stay in this process. */
struct turn {
  struct job *job;
  struct handler *handler;
  struct vm vm;
  microseconds spent, resumed;
};

static size_t unfinished;
static size_t held_by_waiting; /* bytes, which count against a pack's one limit */

static bool is_over(const struct handler *handler) { return handler->failure.size || handler->skipped.size; }

static void resume(struct turn *turn) {
  turn->resumed = clock_now();
  report_on(turn->handler, &turn->vm);
}

static void count_instructions(struct turn *turn) {
  if (turn->vm.executed) report(MESSAGE_COUNTED, turn->vm.executed, TEXT(""));
  turn->job->instructions -= turn->vm.executed;
  turn->vm.executed = 0;
}

static void begin_step(struct turn *turn, enum message_kind step) {
  count_instructions(turn);
  turn->handler->ran = step == MESSAGE_RUNNING;
  struct limits limits = job_step_limits(turn->job, turn->handler, unfinished);
  if (turn->handler->directory->is_pack)
    limits.memory -= held_by_waiting < limits.memory ? held_by_waiting : limits.memory;
  microseconds deadline = clock_now() + limits.time;
  if (!turn->handler->directory->is_pack) nesting_mark(turn->handler);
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
  count_instructions(turn);
  turn->spent += clock_now() - turn->resumed;
}

/* The end of the process frees the last few states at no cost. */
static bool is_worth_closing(const struct vm *vm) {
  enum { LAST_FEW = 8, SMALL_STATE = 256 << 10 };
  if (vm->has_finalizers) return true;
  return unfinished > LAST_FEW || (unfinished > 1 && vm->used > SMALL_STATE);
}

static void end_turn(struct turn *turn) {
  if (turn->vm.L && is_worth_closing(&turn->vm)) {
    if (turn->handler->ran) report_flush(); /* closing runs the script's finalizers */
    vm_close(&turn->vm);
  }
  pause_turn(turn);
  report(MESSAGE_SPENT, turn->spent, TEXT(""));
  report(MESSAGE_FINISHED, 0, TEXT(""));
  unfinished--;
}

static void test_matcher(const struct handler *handler, const struct job *job) {
  const struct call *call = job->call;
  struct buffer scratch = {0}, problem = {0};
  enum regex_result result = matcher_test(json_text(json_get(handler->keys, "matcher"), &scratch), call, &problem);
  bool nameless = call->type->traits & GUARDS_CALL && !call->tool[0] && job->scope != JOB_LOAD_ONLY;
  if (result == REGEX_NO_MATCH && nameless)
    report(MESSAGE_FAILED, 0, TEXT("cannot tell whether it applies, as the event has no `tool_name`"));
  if (result == REGEX_NO_MATCH && !nameless) report(MESSAGE_SKIPPED, 0, TEXT("its `matcher` does not match"));
  if (result == REGEX_FAILED) report(MESSAGE_REJECTED, 0, buffer_text(&problem));
  buffer_free(&scratch);
  buffer_free(&problem);
}

static void load(struct turn *turn) {
  struct handler *handler = turn->handler;
  resume(turn);
  begin_step(turn, MESSAGE_LOADING);
  protect(turn, script_load);
  if (!is_over(handler)) test_matcher(handler, turn->job);
  if (!is_over(handler) && turn->job->scope == JOB_LOAD_ONLY) report(MESSAGE_SKIPPED, 0, TEXT("it was only loaded"));
}

static void call_if_path_matches(struct turn *turn, lua_CFunction step) {
  /* Beside `effect`, the globs select among the effects. */
  const struct json *keys = turn->handler->keys;
  const struct json *globs = json_get(keys, "effect") ? NULL : json_get(keys, "path");
  enum coverage coverage = globs ? path_key_coverage(globs, turn->job->call) : COVERS_ALL;
  if (coverage == COVERS_NOTHING) {
    report(MESSAGE_SKIPPED, 0, TEXT("its `path` does not match"));
    return;
  }
  if (coverage == COVERS_PART) report(MESSAGE_LEFT, WHOLE_CALL, TEXT(""));
  begin_step(turn, MESSAGE_RUNNING);
  protect(turn, step);
}

static void finish_script(struct turn *turn) {
  begin_step(turn, MESSAGE_RUNNING);
  protect(turn, script_finish);
}

static void run(struct turn *turn) {
  bool is_script = handler_is_script(turn->handler);
  call_if_path_matches(turn, is_script ? script_start : script_run);
  if (is_script && !is_over(turn->handler)) finish_script(turn);
}

/* A handler that does not rewrite must see the final call, so it waits while any later file might rewrite. */
static bool must_wait(const struct turn *turn) {
  const struct job *job = turn->job;
  /* A script waits for the other scripts, unless it has asked for its place among the rewriters. */
  if (handler_is_script(turn->handler) && !turn->handler->says_it_rewrites) return true;
  bool others_to_come = unfinished > 1 || job->scope == JOB_RUN_REWRITERS;
  return others_to_come && job->call->type->traits & TAKES_REWRITES && !handler_rewrites(turn->handler);
}

/* A file that does not load may be a redactor. The output goes on only if a fresh state finds no secret in it. */
static void clear_output(struct turn *turn) {
  if (turn->handler->directory->is_pack || turn->job->scope == JOB_LOAD_ONLY) return;
  if (!handler_protects_output(turn->handler, turn->job->call)) return;
  vm_close(&turn->vm);
  begin_step(turn, MESSAGE_RUNNING);
  protect(turn, script_clear_output);
}

static void first_visit(struct turn *turn) {
  load(turn);
  if (!turn->handler->loaded) clear_output(turn);
  if (!is_over(turn->handler) && must_wait(turn)) {
    pause_turn(turn);
    held_by_waiting += turn->vm.used;
    return;
  }
  if (!is_over(turn->handler)) run(turn);
  end_turn(turn);
}

static void second_visit(struct turn *turn) {
  held_by_waiting -= turn->vm.used;
  resume(turn);
  run(turn);
  end_turn(turn);
}

static bool is_waiting_script(const struct turn *turn, bool rewrites) {
  if (!turn || turn->handler->finished) return false;
  return handler_is_script(turn->handler) && handler_rewrites(turn->handler) == rewrites;
}

/* Starts all the waiting scripts that may rewrite, or all that may not, and only then waits for any. */
static void run_side_by_side(struct turn **turns, size_t count, bool rewrites) {
  for (size_t i = 0; i < count; i++) {
    if (!is_waiting_script(turns[i], rewrites)) continue;
    resume(turns[i]);
    call_if_path_matches(turns[i], script_start);
    if (is_over(turns[i]->handler))
      end_turn(turns[i]);
    else
      pause_turn(turns[i]);
  }
  for (size_t i = 0; i < count; i++) {
    if (!is_waiting_script(turns[i], rewrites)) continue;
    resume(turns[i]);
    finish_script(turns[i]);
    end_turn(turns[i]);
  }
}

/* It was waiting in a worker that died. Loading all of those again at once would cost quadratic time. */
static bool was_left_waiting(const struct handler *handler) { return handler->loaded && !handler_rewrites(handler); }

static void late_visit(struct turn *turn) {
  load(turn);
  if (!is_over(turn->handler) && handler_rewrites(turn->handler))
    report(MESSAGE_FAILED, 0, TEXT("set `rewrites` only when it was loaded again; set it every time"));
  if (!is_over(turn->handler)) run(turn);
  end_turn(turn);
}

static struct turn *new_turn(struct job *job, struct handler *handler, const struct vm_owner *owner) {
  struct turn *turn = memory_zeroed(1, sizeof *turn);
  *turn = (struct turn){job, handler, .vm = {.owner = owner, handler->directory, job->call, handler->name}};
  turn->vm.type = handler->type;
  return turn;
}

void worker_run(struct job *job, const struct vm_owner *owner) {
  unfinished = job_unfinished(job);
  struct turn **turns = memory_zeroed(job->count, sizeof(void *));
  for (size_t i = 0; i < job->count; i++) {
    struct handler *handler = &job->handlers[i];
    if (handler->finished || was_left_waiting(handler)) continue;
    turns[i] = new_turn(job, handler, owner);
    first_visit(turns[i]);
  }
  run_side_by_side(turns, job->count, true);
  run_side_by_side(turns, job->count, false);
  for (size_t i = 0; i < job->count && job->scope != JOB_RUN_REWRITERS; i++) {
    struct handler *handler = &job->handlers[i];
    if (handler->finished) continue;
    if (turns[i])
      second_visit(turns[i]);
    else
      late_visit(new_turn(job, handler, owner));
  }
  report(MESSAGE_DONE, 0, TEXT(""));
  report_close();
}
