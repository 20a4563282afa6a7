/* The record of one handler in one run. The supervisor and the worker keep the same record from the same messages, so
 * both know what a rewrite has made of the call. */
#pragma once

#include "directory/directory.h"
#include "effects/parts.h"
#include "handler/message.h"
#include "os/process.h"
#include "protocol/call.h"
#include "protocol/reply.h"

struct handler {
  const struct directory *directory;
  const char *name;              /* its path below the directory's root */
  const char *title;             /* what the user calls it */
  const struct event_type *type; /* that it was written for, which on a skill's command may be PreToolUse */

  bool started, loaded, ran, finished;
  bool says_it_rewrites;   /* even among keys that are not valid */
  bool withholds;          /* it failed, and may be the one that removes secrets from the tool's output */
  const struct json *keys; /* NULL for a bare function */
  int line;                /* where `run` starts */

  struct reply *replies;
  size_t reply_count;
  call_part judging;      /* by its next reply */
  struct call_parts left; /* that it does not approve */
  bool leaves_whole_call, others_allow_rest;
  unsigned revision; /* of the input that it saw or made */

  struct buffer skipped, unapproved, printed, warning, failure;
  process_id child_group; /* of the program that it is waiting for, or 0 */
  microseconds spent;
  int64_t instructions;
};

/* Applies a message about this handler. When it has finished without failing, its rewrite changes `call`. */
void handler_note(struct handler *handler, struct call *call, const struct message *message);

/* Records a failure as "file:line: cause". The first one stands. A line of 0 is unknown. */
void handler_fail(struct handler *handler, int line, struct text cause);

/* Finishes a handler that cannot run, as failed. */
void handler_abandon(struct handler *handler, struct call *call, struct text cause);

/* The directory's limits while the file loads, and its own once it runs. */
struct limits handler_limits(const struct handler *handler);

/* Whether it has the key `start`, as a handler from `hook.script` does. */
bool handler_is_script(const struct handler *handler);

/* Whether it may rewrite. Nobody knows what a script will do, so one may unless it says that it does not. */
bool handler_rewrites(const struct handler *handler);

/* Whether the tool's output must be withheld if this handler does not get to judge it. */
bool handler_protects_output(const struct handler *handler, struct call *call);

/* Whether it allows some parts of the final call, leaves others, and objects to none. */
bool handler_allows_part(const struct handler *handler, const struct call *call);

/* Its strongest decision. An `allow` holds only if it covers all of the final call, alone or with other handlers. */
enum decision handler_decision(const struct handler *handler, const struct call *call);
