/* Every field that a reply can have. */
#pragma once

#include "json/shape.h"

/* In the order in which they are written. */
enum field {
  FIELD_CONTINUE,
  FIELD_STOP_REASON,
  FIELD_SUPPRESS_OUTPUT,
  FIELD_DECISION,
  FIELD_REASON,
  FIELD_SYSTEM_MESSAGE,
  FIELD_TERMINAL_SEQUENCE,

  FIELD_PERMISSION_DECISION,
  FIELD_PERMISSION_DECISION_REASON,
  FIELD_BEHAVIOR,
  FIELD_MESSAGE,
  FIELD_INTERRUPT,
  FIELD_UPDATED_INPUT,
  FIELD_UPDATED_PERMISSIONS,
  FIELD_ADDITIONAL_CONTEXT,
  FIELD_INITIAL_USER_MESSAGE,
  FIELD_SESSION_TITLE,
  FIELD_WATCH_PATHS,
  FIELD_RELOAD_SKILLS,
  FIELD_SUPPRESS_ORIGINAL_PROMPT,
  FIELD_RETRY,
  FIELD_UPDATED_TOOL_OUTPUT,
  FIELD_UPDATED_MCP_TOOL_OUTPUT,
  FIELD_CLASSIFIER_CONTEXT,
  FIELD_ACTION,
  FIELD_CONTENT,
  FIELD_DISPLAY_CONTENT,
  FIELD_WORKTREE_PATH,

  FIELD_DENY,
  FIELD_BLOCK,
  FIELD_ASK,
  FIELD_ALLOW,
  FIELD_RULE,
  FIELD_EXCEPTION,
  FIELD_CONTEXT,
  FIELD_REWRITE,
  FIELD_EXTRA,

  FIELD_COUNT,
  FIRST_SPECIFIC_FIELD = FIELD_PERMISSION_DECISION, /* from here on they go inside hookSpecificOutput */
  FIRST_SHORTHAND = FIELD_DENY,                     /* from here on they are ours, and never written */
};

typedef uint64_t field_set;

#define FIELD_BIT(field) ((field_set)1 << (field))
#define HAS(name) FIELD_BIT(FIELD_##name)

struct field_info {
  const char *name;
  const struct shape *shape;
};

extern const struct field_info fields[FIELD_COUNT];

/* FIELD_COUNT where there is none. */
enum field field_named(struct text name);
