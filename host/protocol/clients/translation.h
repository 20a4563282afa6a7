/* A client's event as Claude Code's. A call that touches several files becomes one event for each. */
#pragma once

#include "protocol/clients/tool_names.h"

struct translation {
  const struct json *sent;
  const struct tool *tool; /* NULL where the tool is left as it is */

  const struct json **events;
  size_t count, size;
  bool split; /* the events are parts of the call, so a rewrite of one has no way back */

  const char *session_folder; /* where to look for the project, if not at the event's `cwd` */
  const char *refusal;        /* why the call must not run: handlers cannot be shown all that it does */
};

/* Adds the event as it was sent. */
void translation_keep(struct translation *translation);

/* Starts an event with the members that were sent, less those that `replaced` names. That list ends with NULL. */
struct buffer translation_begin(const struct translation *translation, const char *const *replaced);

/* Gives a begun event Claude Code's name for the tool, and the client's as `client_tool_name`. */
void translation_name_tool(const struct translation *translation, struct buffer *event, struct text name);

/* Ends a begun event and adds it. False where the call has too many parts, which refuses it. */
bool translation_add(struct translation *translation, struct buffer *event);

/* The event's `cwd`. */
const char *translation_folder(const struct translation *translation);
