/* One call of the hook: the event, where it happens, and what rewrites have made of it so far. */
#pragma once

#include "protocol/events.h"
#include "protocol/tools.h"
#include "shell/shell.h"

struct call {
  const struct event_type *type;
  const char *client;
  const struct json *event; /* NULL where it could not be read */
  const char *tool;         /* "" outside tool events */
  const char *cwd;
  enum shell_dialect dialect; /* of the shell in which the agent's commands run */
  const char *session_folder; /* where the project is looked for, if the client does not name it */

  /* The part that handlers may rewrite, `tool_input` or `tool_response`: as it came, and as it is now. */
  const struct json *original, *current;
  unsigned revision; /* counts the rewrites that changed something */
  bool rewritten;
  bool sealed; /* guards have judged it, so it may change no more */
  bool denied; /* by a handler that has finished, so it will not run */

  const char *main_project, *project; /* found on first use */
};

void call_start(struct call *call, const struct event_type *type, const struct json *event, const char *client);

/* The event's `cwd`, or else this process's. */
const char *call_folder_of(const struct json *event);

/* The project as the client names it. */
const char *call_main_project(struct call *call);

/* The same, or its worktree when the agent is in one. */
const char *call_project(struct call *call);

/* The tool's input after any rewrites. */
const struct json *call_input(const struct call *call);

bool call_is_mcp(const struct call *call);

/* Whether a tool of another name runs Bash text, as Monitor does. Handlers for Bash judge such a call too. */
bool call_stands_for_bash(const struct call *call);

/* What the call does after any rewrites. Outside tool events it holds the file that the event names. */
struct tool_use call_use(const struct call *call);

/* What it did before them. Empty where nothing has been rewritten. */
struct tool_use call_original_use(const struct call *call);

/* The files that the tool touches, before and after rewrites, or that the event names: absolute, but not folded. */
struct touched {
  char **paths;
  size_t count;
};

void call_touched(const struct call *call, struct touched *touched);
void touched_free(struct touched *touched);
