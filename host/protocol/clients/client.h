/* The agents that luahook can answer. Handlers always see Claude Code's events; a client translates at the edge. */
#pragma once

#include "protocol/answer.h"
#include "protocol/call.h"
#include "protocol/clients/translation.h"

enum { EXIT_REFUSAL = 2 };

/* What the process leaves for the client. */
struct output {
  struct buffer out, errors;
  int status;
};

struct client_event {
  const char *name;     /* Claude Code's */
  field_set takes;      /* what a reply can say there: the shorthands, then any field without one */
  const char *own_name; /* where the client has another */
};

/* An answer on its way to a client that cannot say all that Claude Code can. */
struct fitting {
  const struct client *client;
  const struct translation *translation;
  const struct call *call;
  struct answer *answer;
  struct buffer losses; /* for the user: what could not be said, a line each */
};

struct client {
  const char *name, *title;

  /* The last row has no name, and stands for any other event. NULL where the client takes every reply. */
  const struct client_event *events;
  const struct tool *tools;
  bool block_hides_output; /* after a tool, the reason for a block reaches the model in place of the output */

  /* Adds Claude Code's form of the event, or nothing where the two are the same. May be NULL. */
  void (*read)(struct translation *translation);

  /* Applies the rules that the table of events cannot state. May be NULL. */
  void (*fit)(struct fitting *fitting);

  /* May change `answer` on the way. */
  void (*write)(struct answer *answer, struct call *call, struct output *output);

  bool always_runs_bash; /* whatever the user's own shell is */
};

extern const struct client claude_client, codex_client, copilot_client, gemini_client, hawa_client;

/* Ends with NULL. */
extern const struct client *const clients[];

/* An unknown name gives a client that can only report the cause, which is added to `problem`. */
const struct client *client_named(const char *name, struct buffer *problem);

/* The row for one of Claude Code's events. The client must have a table. */
const struct client_event *client_event(const struct client *client, const char *name);

/* Claude Code's name for an event, given the client's. */
const char *client_event_name(const struct client *client, const char *own_name);

/* Repeats a refusal as the exit status, with the reason on stderr. Whatever the shell's start-up files print before the
 * answer spoils stdout, but not these. */
void client_refuse_by_status(const struct answer *answer, const struct call *call, struct output *output);

/* Says by the exit status as much as it can of an answer that could not be written to stdout. */
void client_write_without_stdout(const struct answer *answer, struct output *output);

/* Gives at least one event, which is NULL where `sent` is. */
void client_read(const struct client *client, const struct json *sent, struct translation *translation);
