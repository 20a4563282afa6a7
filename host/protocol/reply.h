/* What one call of a handler returned, checked against its event. */
#pragma once

#include "protocol/events.h"

/* In rising strength. */
enum decision { NO_DECISION, DECISION_ALLOW, DECISION_DEFER, DECISION_ASK, DECISION_DENY };

#define REWRITING_FIELDS (HAS(REWRITE) | HAS(UPDATED_INPUT) | HAS(UPDATED_TOOL_OUTPUT) | HAS(UPDATED_MCP_TOOL_OUTPUT))

struct reply {
  const struct json *values[FIELD_COUNT]; /* those that passed the check, wherever the handler put them */
  field_set given;                        /* those too that did not */
  enum decision decision;                 /* read even from an invalid reply, so that its refusal counts */
};

const char *decision_name(enum decision decision);

/* Reads `value` into a zeroed reply. False where it is invalid, with the first cause in `problem`. */
bool reply_read(struct reply *reply, const struct json *value, const struct event_type *type, struct buffer *problem);

/* The reason given for the reply's decision, or NULL. */
const struct json *reply_reason(const struct reply *reply);
