#include "answer/why.h"

#include "answer/log.h"
#include "base/memory.h"
#include "os/fork.h"
#include "os/signals.h"
#include "os/stream.h"
#include "vm/bind/modules.h"
#include "vm/stack.h"
#include "vm/vm.h"
#include "json/write.h"

#include <stdlib.h>

#define LONGEST_WAIT (2 * SECOND)
#define MOST_MEMORY (256 * MEGABYTE)

static void write_replies(struct buffer *out, const struct handler *handler, enum decision decision) {
  json_write_key(out, "replies");
  buffer_add_byte(out, '[');
  for (size_t i = 0; i < handler->reply_count; i++) {
    const struct reply *reply = &handler->replies[i];
    if (reply->decision != decision) continue;
    json_write_separator(out);
    buffer_add_byte(out, '{');
    json_write_source_member(out, "reason", json_source(reply_reason(reply)));
    json_write_source_member(out, "rule", json_source(reply->values[FIELD_RULE]));
    json_write_source_member(out, "exception", json_source(reply->values[FIELD_EXCEPTION]));
    buffer_add_byte(out, '}');
  }
  buffer_add_byte(out, ']');
}

static void write_objection(struct buffer *out, const struct handler *handler, const struct call *call) {
  enum decision decision = handler_decision(handler, call);
  if (decision < DECISION_ASK && !handler->failure.size) return;
  json_write_separator(out);
  buffer_add_byte(out, '{');
  json_write_text_member(out, "handler", text_of(handler->title));
  json_write_text_member(out, "verdict", text_of(decision < DECISION_ASK ? "failed" : decision_name(decision)));
  json_write_text_member(out, "failure", buffer_text(&handler->failure));
  write_replies(out, handler, decision);
  buffer_add_byte(out, '}');
}

static void write_run(struct buffer *out, const struct job *job) {
  const struct call *call = job->call;
  buffer_add_byte(out, '{');
  json_write_text_member(out, "event", text_of(call->type->name));
  json_write_text_member(out, "tool", text_of(call->tool));
  json_write_source_member(out, "session", json_source(json_get(call->event, "session_id")));
  json_write_source_member(out, "id", json_source(json_get(call->event, "tool_use_id")));
  json_write_source_member(out, "input", json_source(call_input(call)));
  json_write_key(out, "objections");
  buffer_add_byte(out, '[');
  for (size_t i = 0; i < job->count; i++) write_objection(out, &job->handlers[i], call);
  buffer_add_string(out, "]}");
}

static int redact_and_append(lua_State *L) {
  struct buffer run = {0};
  write_run(&run, lua_touserdata(L, 1));
  environment_open(L);
  modules_require(L, "luahook.why");
  lua_getfield(L, -1, "lines");
  stack_push_buffer(L, &run);
  lua_call(L, 1, 1);
  log_append("why.jsonl", "why.1.jsonl", stack_text(L, -1));
  return 0;
}

static void give_up(int line, const char *cause) {
  (void)line, (void)cause;
  _Exit(1);
}

static void ignore_warning(const char *text) { (void)text; }

static _Noreturn void record_in_child(const struct directory *directory, struct job job) {
  static const struct vm_owner owner = {.stop = give_up, .warn = ignore_warning, .read_script = directory_read};
  struct vm vm = {.owner = &owner, .directory = directory, .call = job.call, .script = ""};
  struct buffer problem = {0};
  fork_set_up(NO_STREAM);
  vm_open(&vm);
  vm_limit(&vm, (struct limits){NEVER, INT64_MAX, MOST_MEMORY}, NEVER);
  _Exit(!vm_protect(&vm, redact_and_append, &job, &problem));
}

void why_record(const struct directory *directory, const struct job *job, const struct answer *answer,
                microseconds deadline) {
  /* To block a Stop is to ask for more work, and what runs in the background decides nothing. */
  if (answer->decision < DECISION_ASK || job->call->type->traits & KEEPS_GOING || directory->is_async) return;
  int ends[2];
  if (!fork_open_pipe(ends)) return;
  process_id child = fork_process();
  if (child == 0) record_in_child(directory, *job);
  stream_close(ends[1]);
  if (child > 0) {
    /* The pipe closes when the child ends. */
    struct stream_wait end = {ends[0], STREAM_READABLE};
    stream_wait(&end, 1, clock_earlier(deadline, clock_now() + LONGEST_WAIT));
    signal_process(child, SIGNAL_KILL);
    process_wait(child);
  }
  stream_close(ends[0]);
}
