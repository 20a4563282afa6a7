#include "protocol/clients/join.h"

#include <string.h>

/* Repeats are looked for only this far, which keeps the time linear in the number of parts. */
enum { SEARCHED_SIZE = 16384 };

static bool has_lines(struct text text, struct text lines) {
  struct text rest = text, line;
  do {
    if (rest.size < lines.size || text.size - rest.size > SEARCHED_SIZE) return false;
    bool ends_there = rest.size == lines.size || rest.data[lines.size] == '\n';
    if (ends_there && memcmp(rest.data, lines.data, lines.size) == 0) return true;
  } while (text_split(&rest, '\n', &line));
  return false;
}

static struct text unless_repeated(const struct buffer *whole, const struct buffer *part) {
  return part->size && !has_lines(buffer_text(whole), buffer_text(part)) ? buffer_text(part) : TEXT("");
}

void join_answers(struct answer *whole, const struct answer *part, const struct event_type *type) {
  bool both_decided = whole->decision && part->decision, halts = answer_halts(whole);
  bool adds_reason = part->decision == whole->decision;
  answer_decide(whole, part->decision,
                adds_reason ? unless_repeated(&whole->reason, &part->reason) : buffer_text(&part->reason));
  if (whole->decision == DECISION_ALLOW && !both_decided) whole->decision = NO_DECISION;
  buffer_add_line(&whole->context, unless_repeated(&whole->context, &part->context));
  buffer_add_line(&whole->message, unless_repeated(&whole->message, &part->message));
  for (enum field field = 0; field < FIELD_COUNT; field++)
    if (part->values[field].size && !(field == FIELD_CONTINUE && halts))
      answer_set(whole, field, buffer_text(&part->values[field]));
  answer_settle(whole, type);
}
