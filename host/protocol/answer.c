#include "protocol/answer.h"

#include "json/overlay.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>

/* Fields with a merge rule of their own. */
#define MERGED_ELSEWHERE                                                                                               \
  (HAS(DECISION) | HAS(REASON) | HAS(SYSTEM_MESSAGE) | HAS(PERMISSION_DECISION) | HAS(PERMISSION_DECISION_REASON) |    \
   HAS(BEHAVIOR) | HAS(MESSAGE) | HAS(ADDITIONAL_CONTEXT) | HAS(WATCH_PATHS) | REWRITING_FIELDS)

void answer_decide(struct answer *answer, enum decision decision, struct text reason) {
  if (decision == NO_DECISION || decision < answer->decision) return;
  if (decision > answer->decision) buffer_resize(&answer->reason, 0);
  answer->decision = decision;
  buffer_add_line(&answer->reason, reason);
}

void answer_withdraw_decision(struct answer *answer) {
  answer->decision = NO_DECISION;
  buffer_free(&answer->reason);
}

void answer_set(struct answer *answer, enum field field, struct text source) {
  buffer_resize(&answer->values[field], 0);
  if (source.size) buffer_add(&answer->values[field], source);
}

void answer_set_text(struct answer *answer, enum field field, struct text text) {
  buffer_resize(&answer->values[field], 0);
  if (text.size) json_write_string(&answer->values[field], text);
}

static void take_extra(struct answer *answer, const struct json *extra) {
  struct json *earlier = json_parse_wrapping(buffer_text(&answer->extra), NULL);
  struct buffer merged = {0};
  json_overlay(&merged, earlier, extra);
  free(earlier);
  buffer_free(&answer->extra);
  answer->extra = merged;
}

bool answer_halts(const struct answer *answer) {
  return text_is(buffer_text(&answer->values[FIELD_CONTINUE]), "false");
}

void answer_take_values(struct answer *answer, const struct reply *reply) {
  bool halted = answer_halts(answer);
  for (enum field field = 0; field < FIRST_SHORTHAND; field++) {
    if (!reply->values[field] || MERGED_ELSEWHERE & FIELD_BIT(field) || (field == FIELD_CONTINUE && halted)) continue;
    if (field == FIELD_UPDATED_PERMISSIONS && reply->decision != DECISION_ALLOW) continue;
    buffer_resize(&answer->values[field], 0);
    shape_write(&answer->values[field], reply->values[field], fields[field].shape);
  }
  if (json_first(reply->values[FIELD_EXTRA], JSON_OBJECT)) take_extra(answer, reply->values[FIELD_EXTRA]);
}

void answer_settle(struct answer *answer, const struct event_type *type) {
  field_set dropped = 0;
  if (answer->decision == DECISION_DENY)
    dropped |= HAS(UPDATED_INPUT) | HAS(ACTION) | HAS(CONTENT) | HAS(WORKTREE_PATH);
  else
    dropped |= HAS(INTERRUPT);
  if (type->refusal == BY_BEHAVIOR && answer->decision != DECISION_ALLOW)
    dropped |= HAS(UPDATED_INPUT) | HAS(UPDATED_PERMISSIONS);
  for (enum field field = 0; field < FIELD_COUNT; field++)
    if (dropped & FIELD_BIT(field)) answer_set(answer, field, TEXT(""));
  /* One unchecked field of the wrong type makes the client discard the whole answer, and with it what protects. */
  if (answer->decision > DECISION_ALLOW || answer->values[FIELD_UPDATED_TOOL_OUTPUT].size) buffer_free(&answer->extra);
}
