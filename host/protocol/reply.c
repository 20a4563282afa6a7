#include "protocol/reply.h"

#include "base/memory.h"
#include "base/spelling.h"

#include <string.h>

struct reading {
  struct reply *reply;
  const struct event_type *type;
  field_set allowed;
  struct buffer problem, scratch;
};

const char *decision_name(enum decision decision) {
  static const char *const names[] = {"none", "allow", "defer", "ask", "deny"};
  return names[decision];
}

/* Where to describe a problem. Only the first is kept. */
static struct buffer *complaint(struct reading *reading) {
  buffer_resize(&reading->scratch, 0);
  return reading->problem.size ? &reading->scratch : &reading->problem;
}

static enum decision decision_in(enum field field, const struct json *value, const struct event_type *type) {
  if (field == FIELD_DENY || field == FIELD_BLOCK) return DECISION_DENY;
  if (field == FIELD_ASK) return DECISION_ASK;
  if (field == FIELD_ALLOW) return DECISION_ALLOW;
  /* The client would run the tool before it halts; and on a skill's command any new input refuses. */
  if (field == FIELD_CONTINUE && json_is_false(value) && type->traits & GUARDS_CALL) return DECISION_DENY;
  if (field == FIELD_UPDATED_INPUT && type->traits & BORROWS_GUARDS) return DECISION_DENY;
  if (field != FIELD_DECISION && field != FIELD_PERMISSION_DECISION && field != FIELD_BEHAVIOR) return NO_DECISION;
  if (json_is_string(value, "block")) return DECISION_DENY;
  if (json_is_string(value, "approve")) return DECISION_ALLOW;
  for (enum decision decision = DECISION_ALLOW; decision <= DECISION_DENY; decision++)
    if (json_is_string(value, decision_name(decision))) return decision;
  return NO_DECISION;
}

static bool can_decide(const struct reading *reading, enum decision decision) {
  if (decision == DECISION_DEFER) return reading->type->traits & DEFERS;
  return reading->allowed & (decision == DECISION_DENY ? HAS(DENY) : HAS(ASK));
}

static void note_decision(struct reading *reading, enum field field, const struct json *value) {
  enum decision decision = decision_in(field, value, reading->type);
  if (can_decide(reading, decision)) {
    if (decision > reading->reply->decision) reading->reply->decision = decision;
  } else if (decision > DECISION_ALLOW && reading->allowed & FIELD_BIT(field)) {
    buffer_format(complaint(reading), "`%s`: %s cannot %s", fields[field].name, reading->type->name,
                  decision == DECISION_DENY ? "be blocked" : decision_name(decision));
  }
}

static void explain_unknown(struct reading *reading, struct text name) {
  if (reading->problem.size) return; /* a reply may have a million such names */
  const char *names[FIELD_COUNT + 1] = {0};
  size_t count = 0;
  for (size_t i = 0; i < FIELD_COUNT; i++) {
    size_t field = (i + FIRST_SHORTHAND) % FIELD_COUNT;
    if (reading->allowed & FIELD_BIT(field)) names[count++] = fields[field].name;
  }
  spelling_explain(complaint(reading), name, "field", reading->type->name, names);
}

static void check_extra(struct reading *reading, const struct json *extra) {
  struct buffer scratch = {0};
  JSON_EACH_KEY(key, extra) {
    struct text name = json_text(key, &scratch);
    if (text_is(name, "hookEventName") || reading->allowed & FIELD_BIT(field_named(name)))
      buffer_format(complaint(reading), "`%.*s` is a known field of %s; take it out of `extra`", (int)name.size,
                    name.data, reading->type->name);
  }
  buffer_free(&scratch);
}

static void read_field(struct reading *reading, struct text name, const struct json *value) {
  enum field field = field_named(name);
  struct reply *reply = reading->reply;
  /* So that `deny = forbidden and "reason"` works, and the same for any field that is not a flag. */
  bool may_be_left_out = reading->allowed & FIELD_BIT(field) && fields[field].shape != &shape_boolean;
  if (may_be_left_out && json_is_false(value)) return;
  note_decision(reading, field, value);
  bool twice = reply->given & FIELD_BIT(field);
  reply->given |= FIELD_BIT(field);
  if (!(reading->allowed & FIELD_BIT(field)))
    explain_unknown(reading, name);
  else if (twice)
    buffer_format(complaint(reading), "`%s` is given twice", fields[field].name);
  else if ((field == FIELD_ALLOW && json_is_true(value)) ||
           shape_check(value, fields[field].shape, fields[field].name, complaint(reading)))
    reply->values[field] = value;
}

/* Fields may stand flat or where the protocol nests them, so the nests are simply opened. */
static void read_object(struct reading *reading, const struct json *object) {
  struct buffer scratch = {0};
  JSON_EACH_KEY(key, object) {
    struct text name = json_text(key, &scratch);
    const struct json *value = key + 1;
    if (text_is(name, "hookSpecificOutput")) {
      if (json_is_false(value)) continue;
      if (shape_check(value, &shape_object, "hookSpecificOutput", complaint(reading))) read_object(reading, value);
    } else if (text_is(name, "decision") && reading->type->refusal == BY_BEHAVIOR && json_type(value) == JSON_OBJECT) {
      read_object(reading, value);
      if (!json_get(value, "behavior")) buffer_add_string(complaint(reading), "`decision` needs a `behavior`");
    } else if (!text_is(name, "hookEventName")) {
      read_field(reading, name, value);
    } else if (!json_is_string(value, reading->type->name) && !json_is_false(value)) {
      buffer_format(complaint(reading), "`hookEventName` must be \"%s\", or left out", reading->type->name);
    }
  }
  buffer_free(&scratch);
}

static void read_string(struct reading *reading, const struct json *value) {
  const char *event = reading->type->name;
  if (reading->type->traits & KEEPS_GOING) {
    buffer_format(complaint(reading), "returned a string; to keep the agent going on %s, return { block = text }",
                  event);
  } else if (reading->allowed & HAS(CONTEXT)) {
    read_field(reading, TEXT("context"), value);
  } else {
    buffer_format(complaint(reading),
                  "returned a string, but %s takes no context; return a table such as { %s = text }", event,
                  fields[reading->type->refusal == BY_EXIT ? FIELD_WORKTREE_PATH : FIELD_SYSTEM_MESSAGE].name);
  }
}

static void check_together(struct reading *reading) {
  struct reply *reply = reading->reply;
  check_extra(reading, reply->values[FIELD_EXTRA]);
  field_set rewrites = reply->given & REWRITING_FIELDS;
  if (rewrites & (rewrites - 1)) buffer_add_string(complaint(reading), "the reply rewrites in two ways; keep one");
  const struct json *action = reply->values[FIELD_ACTION];
  if (reading->problem.size && action && !json_is_string(action, "accept")) reply->decision = DECISION_DENY;
}

bool reply_read(struct reply *reply, const struct json *value, const struct event_type *type, struct buffer *problem) {
  struct reading reading = {reply, type, .allowed = event_type_fields(type)};
  enum json_type kind = json_type(value);
  if (kind == JSON_OBJECT)
    read_object(&reading, value);
  else if (kind == JSON_STRING)
    read_string(&reading, value);
  else if (kind != JSON_ABSENT && kind != JSON_NULL && !json_is_false(value))
    buffer_format(&reading.problem, "returned %s; return nothing, a string, or a table of fields",
                  json_type_name(kind));
  check_together(&reading);
  bool valid = !reading.problem.size;
  if (!valid) buffer_add(problem, buffer_text(&reading.problem));
  buffer_free(&reading.problem);
  buffer_free(&reading.scratch);
  return valid;
}

const struct json *reply_reason(const struct reply *reply) {
  static const enum field shorthands[] = {FIELD_DENY, FIELD_ALLOW, FIELD_DENY, FIELD_ASK, FIELD_DENY};
  const enum field places[] = {shorthands[reply->decision],
                               FIELD_BLOCK,
                               FIELD_PERMISSION_DECISION_REASON,
                               FIELD_MESSAGE,
                               FIELD_REASON,
                               FIELD_STOP_REASON};
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    const struct json *reason = reply->values[places[i]];
    if (json_type(reason) == JSON_STRING && reason->size > strlen("\"\"")) return reason;
  }
  return NULL;
}
