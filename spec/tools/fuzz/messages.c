/* What a pack's process sends the supervisor, all the way to the answer. With no grants it must never approve or
 * rewrite, and the user's deny must stand. The input is an event's number, then lines of a kind and a text. */
#include "answer/merge.h"
#include "protocol/clients/client.h"
#include "json/scan.h"

#include <stdlib.h>

static const char event_text[] = "{\"cwd\":\"/\",\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"ls\"},"
                                 "\"tool_response\":{\"stdout\":\"a\",\"list\":[1],\"inner\":{\"flag\":true}}}";

static void deliver(struct job *job, struct text bytes) {
  struct message message;
  while (message_read(&bytes, &message) == MESSAGE_COMPLETE)
    if (message.handler < job->count && !job->handlers[message.handler].finished && message.kind != MESSAGE_COUNTED)
      handler_note(&job->handlers[message.handler], job->call, &message);
}

/* Framing is added, as the fuzzer would seldom get a length right. The raw bytes are tried too. */
static void deliver_lines(struct job *job, struct text lines) {
  struct buffer framed = {0};
  deliver(job, lines);
  for (struct text line; text_split(&lines, '\n', &line);)
    if (line.size)
      message_write(&framed, &(struct message){(unsigned char)line.data[0] % MESSAGE_KINDS, 1, 1, text_after(line, 1)});
  message_write(&framed, &(struct message){MESSAGE_FINISHED, 1});
  deliver(job, buffer_text(&framed));
  buffer_free(&framed);
}

static void check_answer(struct answer *answer, struct call *call, bool granted, bool guarded) {
  bool rewrites = answer->values[FIELD_UPDATED_INPUT].size || answer->values[FIELD_UPDATED_TOOL_OUTPUT].size;
  if (!granted && (rewrites || answer->decision == DECISION_ALLOW || answer->decision == DECISION_DEFER)) abort();
  if (answer->extra.size || (guarded && answer->decision != DECISION_DENY)) abort();
  struct output output = {0};
  claude_client.write(answer, call, &output);
  struct text out = buffer_text(&output.out);
  /* Plain context must never pass for an answer. */
  bool is_context = call->type->traits & PLAIN_CONTEXT && !text_starts_with(text_trim(out), "{");
  if (out.size && call->type->refusal != BY_EXIT && !is_context && !json_parse_wrapping(out, NULL)) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { EVENTS = 35 };
  if (size < 2) return 0;
  unsetenv("HOME"); /* so that nothing is stored */
  unsetenv("XDG_STATE_HOME");
  const struct event_type *type = &event_types[data[0] % EVENTS];
  bool granted = data[1] & 1, guarded = data[1] & 2 && type->traits & GUARDS_CALL;
  struct call call;
  call_start(&call, type, json_parse(text_of(event_text), NULL), "claude");
  struct text config = granted ? TEXT("{\"grants\":{\"reply\":[\"allow\",\"rewrite\",\"watchPaths\","
                                      "\"updatedPermissions\",\"continue\",\"action\",\"content\"]}}")
                               : TEXT("{}");
  struct directory own = {.root = "/nowhere"}, pack = {.root = "/nowhere", .is_pack = true};
  pack.config = json_parse(config, NULL);
  struct job job = {.call = &call};
  struct handler *guard = job_add(&job, &own, "guard.lua", type);
  if (guarded) handler_note(guard, &call, &(struct message){MESSAGE_REPLIED, .text = TEXT("{\"deny\":\"no\"}")});
  handler_note(guard, &call, &(struct message){.kind = MESSAGE_FINISHED});
  job_add(&job, &pack, "a.lua", type);
  deliver_lines(&job, (struct text){(const char *)data + 2, size - 2});
  handler_abandon(&job.handlers[1], &call, TEXT("did not finish"));

  struct answer answer = {0};
  merge_job(&(struct merging){&own, &call, &answer, .notes = {&own, &call}}, &job, TEXT(""));
  check_answer(&answer, &call, granted, guarded);
  return 0;
}
