/* The one table of Claude Code's events. Checking, merging, writing, registration and the editor types come from it. */
#pragma once

#include "os/clock.h"
#include "protocol/fields.h"

/* How an event says no. */
enum refusal {
  CANNOT_REFUSE,
  BY_BLOCK,      /* top-level `decision` and `reason` */
  BY_PERMISSION, /* `permissionDecision` */
  BY_BEHAVIOR,   /* `decision.behavior` */
  BY_EXIT,       /* a non-zero exit status; otherwise stdout is a bare path */
};

enum event_trait {
  GUARDS_CALL = 1 << 0,     /* a failure asks, so that the call does not slip through */
  KEEPS_GOING = 1 << 1,     /* a block or context keeps the agent working, so a failure gives neither */
  COUNTS_BLOCKS = 1 << 2,   /* `max_blocks` applies */
  DEFERS = 1 << 3,          /* takes the decision `defer` */
  REWRITES_INPUT = 1 << 4,  /* handlers may change `tool_input` */
  REWRITES_OUTPUT = 1 << 5, /* handlers may change `tool_response` */
  SLOW_HANDLERS = 1 << 6,   /* formatters and tests run here, so handlers get longer by default */
  NARROW_MATCHER = 1 << 7,  /* only letters, digits, `_` and `|` make a matcher a list of names */
  BORROWS_GUARDS = 1 << 8,  /* PreToolUse handlers judge it too */
  PLAIN_CONTEXT = 1 << 9,   /* the client has no field for context, and takes all of stdout as that */

  TAKES_REWRITES = REWRITES_INPUT | REWRITES_OUTPUT,
};

struct event_type {
  const char *name;
  const char *matched; /* the input field that a matcher tests, or NULL where matchers are ignored */
  enum refusal refusal;
  unsigned traits;
  field_set specific;          /* its fields inside hookSpecificOutput */
  microseconds client_timeout; /* where the client allows less than our default */
  const char *input;           /* its own input, as words `name:type`; no type means string, and `?` optional */
  const char *since;           /* the first Claude Code that knows it; NULL if the oldest that we support does */
};

/* Ends with a NULL name. */
extern const struct event_type event_types[];

/* Letter case, `_` and `-` do not matter. NULL for an event that this binary does not know. */
const struct event_type *event_type_named(struct text name);

/* A stand-in for an unknown event, which takes context and a block like most. */
const struct event_type *event_type_unknown(const char *name);

/* The known event of that name, or else the stand-in. */
const struct event_type *event_type_for(const char *name);

/* All that a reply to this event may hold: its own fields, the common ones, and the shorthands that apply. */
field_set event_type_fields(const struct event_type *type);
