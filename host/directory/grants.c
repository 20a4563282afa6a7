#include "directory/grants.h"

#include "directory/pack.h"

/* Refusing, asking, context and messages. The fields that carry a decision are judged by the decision. */
#define FREE_FIELDS                                                                                                    \
  (HAS(DENY) | HAS(BLOCK) | HAS(ASK) | HAS(ALLOW) | HAS(DECISION) | HAS(REASON) | HAS(PERMISSION_DECISION) |           \
   HAS(PERMISSION_DECISION_REASON) | HAS(BEHAVIOR) | HAS(MESSAGE) | HAS(CONTEXT) | HAS(ADDITIONAL_CONTEXT) |           \
   HAS(SYSTEM_MESSAGE) | HAS(RULE) | HAS(EXCEPTION))

enum { LONGEST_NAME = 64 };

const char *grants_needed_for(enum field field) {
  if (FIELD_BIT(field) & FREE_FIELDS) return NULL;
  if (FIELD_BIT(field) & REWRITING_FIELDS) return fields[FIELD_REWRITE].name;
  return fields[field == FIELD_STOP_REASON ? FIELD_CONTINUE : field].name;
}

const char *grants_lacking(const struct directory *pack, const struct reply *reply) {
  const char *decision = decision_name(reply->decision);
  bool decides_freely = reply->decision != DECISION_ALLOW && reply->decision != DECISION_DEFER;
  if (!decides_freely && !pack_grants(pack, "reply", decision)) return decision;
  for (enum field field = 0; field < FIELD_COUNT; field++) {
    const char *needed = reply->given & FIELD_BIT(field) ? grants_needed_for(field) : NULL;
    if (needed && (field == FIELD_EXTRA || !pack_grants(pack, "reply", needed))) return needed;
  }
  return NULL;
}

static void add_name(struct buffer *out, const struct directory *pack) {
  struct buffer scratch = {0};
  buffer_add_printable(out, json_text(json_get(pack->config, "name"), &scratch), LONGEST_NAME);
  buffer_free(&scratch);
}

void grants_explain(struct buffer *out, const struct directory *pack, const char *lacking) {
  buffer_add_string(out, "the pack ");
  add_name(out, pack);
  if (lacking == fields[FIELD_EXTRA].name)
    buffer_add_string(out, " can have no grant for `extra`");
  else
    buffer_format(out, " lacks the grant `%s` in `reply`", lacking);
}

void grants_label(struct buffer *out, const struct directory *directory) {
  if (!directory->is_pack) return;
  buffer_add_string(out, "[pack ");
  add_name(out, directory);
  buffer_add_string(out, "] ");
}
