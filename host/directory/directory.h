/* A scripts directory: where it is, its settings, and which files handle an event. */
#pragma once

#include "directory/config.h"
#include "protocol/events.h"

struct names {
  char **items;
  size_t count;
};

struct directory {
  const char *root;   /* absolute; holds lib/ and luahook.json */
  const char *prefix; /* where the handlers are, below the root: "" or "async/" */
  bool is_async;
  struct names entries;
  const struct json *config;

  /* What is wrong with the directory as a whole, and with its luahook.json. */
  struct buffer problem, config_problem;
};

/* A folder named `async` holds the background handlers of the directory above it. */
void directory_open(struct directory *directory, const char *path);

/* The limits for a handler that sets none itself. */
struct limits directory_limits(const struct directory *directory, const struct event_type *type);

/* Appends the event's handlers in the order that they run, as paths below the root. A folder that cannot be listed is
 * given as a handler, which then fails to load. */
void directory_handlers(const struct directory *directory, const char *event, struct names *handlers);

/* Reads a Lua file below the root. */
const char *directory_read(const struct directory *directory, const char *name, struct buffer *source);
