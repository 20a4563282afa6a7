/* Hawa Code, as its documents describe it. */
#include "protocol/clients/client.h"

#include "json/write.h"

#define COMMON (HAS(CONTINUE) | HAS(STOP_REASON))

static const struct client_event events[] = {
    {"SessionStart", COMMON | HAS(CONTEXT)},
    {"SessionEnd", 0},
    {"PreToolUse", COMMON | HAS(DENY) | HAS(ASK) | HAS(ALLOW) | HAS(REWRITE) | HAS(CONTEXT)},
    {"PostToolUse", COMMON | HAS(DENY) | HAS(CONTEXT)},
    {"PostToolUseFailure", COMMON | HAS(CONTEXT)},
    {"Stop", COMMON | HAS(DENY)},
    {"SubagentStart", HAS(CONTEXT)},
    {"SubagentStop", COMMON | HAS(DENY)},
    {NULL, COMMON | HAS(DENY) | HAS(CONTEXT)},
};

static const struct tool tools[] = {{"Task", "Agent"}, {0}};

static void read_event(struct translation *translation) {
  if (!translation->tool) return;
  struct buffer event = translation_begin(translation, (const char *const[]){"tool_name", NULL});
  translation_name_tool(translation, &event, text_of(translation->tool->name));
  translation_add(translation, &event);
}

static void write_stop(const struct answer *answer, struct buffer *out) {
  bool blocks = answer->decision == DECISION_DENY && !answer_halts(answer);
  if (!blocks && !answer->message.size) return;
  buffer_add_string(out, blocks ? "{\"ok\":false" : "{\"ok\":true");
  if (blocks) json_write_text_member(out, "reason", buffer_text(&answer->reason));
  json_write_text_member(out, "systemMessage", buffer_text(&answer->message));
  buffer_add_byte(out, '}');
}

static void write_answer(struct answer *answer, struct call *call, struct output *output) {
  if (call->type->traits & KEEPS_GOING) {
    write_stop(answer, &output->out);
    return;
  }
  if (call->type->traits & GUARDS_CALL) {
    /* Here the model is told `stopReason`, and the user sees a message only beside `suppressOutput`. */
    if (answer->decision == DECISION_DENY) answer_set_text(answer, FIELD_STOP_REASON, buffer_text(&answer->reason));
    if (answer->message.size) answer_set(answer, FIELD_SUPPRESS_OUTPUT, TEXT("true"));
  }
  claude_client.write(answer, call, output);
}

const struct client hawa_client = {"hawa", "Hawa Code", events, tools, .read = read_event, .write = write_answer};
