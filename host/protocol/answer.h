/* The merged replies of all handlers, before a client's dialect writes them. */
#pragma once

#include "protocol/reply.h"

struct answer {
  enum decision decision;
  struct buffer reason;  /* of every handler that made this decision, a line each */
  struct buffer context; /* for the model, already within the client's limit */
  struct buffer message; /* for the user, likewise */
  struct buffer extra;   /* a JSON object, or empty */

  /* The JSON of every other field; empty where unset. A rewrite is FIELD_UPDATED_INPUT or FIELD_UPDATED_TOOL_OUTPUT. */
  struct buffer values[FIELD_COUNT];
};

/* Counts a decision. It stands if none is stronger, and its reason joins those of its kind. */
void answer_decide(struct answer *answer, enum decision decision, struct text reason);

void answer_withdraw_decision(struct answer *answer);

/* Takes the reply's single values, where the last handler wins, and its `extra`. */
void answer_take_values(struct answer *answer, const struct reply *reply);

void answer_set(struct answer *answer, enum field field, struct text source);

/* Sets a string field, unless the text is empty. */
void answer_set_text(struct answer *answer, enum field field, struct text text);

/* Whether it says `continue = false`. */
bool answer_halts(const struct answer *answer);

/* Drops what must not stand beside the final decision. */
void answer_settle(struct answer *answer, const struct event_type *type);
