#include "protocol/clients/client.h"

#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>

static void place_decision(struct answer *answer, enum refusal refusal) {
  struct text name = text_of(decision_name(answer->decision)), reason = buffer_text(&answer->reason);
  if (answer->decision == NO_DECISION) return;
  if (refusal == BY_PERMISSION) {
    answer_set_text(answer, FIELD_PERMISSION_DECISION, name);
    answer_set_text(answer, FIELD_PERMISSION_DECISION_REASON, reason);
  } else if (refusal == BY_BLOCK) {
    answer_set_text(answer, FIELD_DECISION, TEXT("block"));
    answer_set_text(answer, FIELD_REASON, reason);
  } else if (answer->decision != DECISION_ASK) { /* with no behavior the client asks, as it was about to */
    answer_set_text(answer, FIELD_BEHAVIOR, name);
    if (answer->decision == DECISION_DENY) answer_set_text(answer, FIELD_MESSAGE, reason);
  }
}

static void write_fields(struct buffer *out, const struct answer *answer, enum field first, enum field end) {
  for (enum field field = first; field < end; field++)
    json_write_source_member(out, fields[field].name, buffer_text(&answer->values[field]));
}

static bool has_specific_fields(const struct answer *answer) {
  for (enum field field = FIRST_SPECIFIC_FIELD; field < FIRST_SHORTHAND; field++)
    if (answer->values[field].size) return true;
  return false;
}

static void write_specific(struct buffer *out, const struct answer *answer, const struct event_type *type) {
  bool nested = type->refusal == BY_BEHAVIOR;
  if (!has_specific_fields(answer) && (nested || !answer->extra.size)) return;
  json_write_source_member(out, "hookSpecificOutput", TEXT("{"));
  json_write_text_member(out, "hookEventName", text_of(type->name));
  if (nested) json_write_source_member(out, "decision", TEXT("{"));
  write_fields(out, answer, FIRST_SPECIFIC_FIELD, FIRST_SHORTHAND);
  if (nested) buffer_add_byte(out, '}');
  if (answer->extra.size) {
    json_write_separator(out);
    buffer_add(out, (struct text){answer->extra.data + 1, answer->extra.size - 2});
  }
  buffer_add_byte(out, '}');
}

static void write_worktree(const struct answer *answer, struct output *output) {
  struct json *path = json_parse(buffer_text(&answer->values[FIELD_WORKTREE_PATH]), NULL);
  json_add_text(&output->out, path);
  free(path);
  buffer_add_line(&output->errors, buffer_text(&answer->reason));
  buffer_add_line(&output->errors, buffer_text(&answer->message));
  if (output->out.size) return;
  output->status = 1;
  if (!answer->reason.size) buffer_add_line(&output->errors, TEXT("luahook: no handler returned a `worktreePath`"));
}

/* A message goes along, as it would in JSON, all of which the client takes for context too. */
static void write_plain_context(const struct answer *answer, struct buffer *out) {
  struct text context = buffer_text(&answer->context);
  bool looks_like_answer = text_starts_with(text_trim(text_without_bom(context)), "{");
  if (looks_like_answer) buffer_add_string(out, "Context:");
  buffer_add_line(out, context);
  buffer_add_line(out, buffer_text(&answer->message));
}

static void write_answer(struct answer *answer, struct call *call, struct output *output) {
  if (call->type->refusal == BY_EXIT) {
    write_worktree(answer, output);
    return;
  }
  bool is_plain = call->type->traits & PLAIN_CONTEXT;
  if (is_plain && answer->context.size && answer->decision == NO_DECISION && !answer_halts(answer)) {
    write_plain_context(answer, &output->out);
    return;
  }
  place_decision(answer, call->type->refusal);
  if (!is_plain) answer_set_text(answer, FIELD_ADDITIONAL_CONTEXT, buffer_text(&answer->context));
  answer_set_text(answer, FIELD_SYSTEM_MESSAGE, buffer_text(&answer->message));
  struct buffer *out = &output->out;
  buffer_add_byte(out, '{');
  write_fields(out, answer, 0, FIRST_SPECIFIC_FIELD);
  write_specific(out, answer, call->type);
  if (out->size == 1)
    buffer_resize(out, 0);
  else
    buffer_add_byte(out, '}');
}

const struct client claude_client = {"claude", "Claude Code", .write = write_answer};
