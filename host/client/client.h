/* The agents that luahook can answer. Handlers always see Claude Code's events; a client translates at the edge. */
#pragma once

#include "protocol/answer.h"
#include "protocol/call.h"

/* What the process leaves for the client. */
struct output {
  struct buffer out, errors;
  int status;
};

struct client {
  const char *name;

  /* Claude Code's form of the client's event. NULL in place of the function where the two are the same. */
  const struct json *(*read)(const struct json *event);

  /* May change `answer` on the way. */
  void (*write)(struct answer *answer, struct call *call, struct output *output);
};

extern const struct client claude_client;

/* NULL for an unknown name, with the cause in `problem`. */
const struct client *client_named(const char *name, struct buffer *problem);
