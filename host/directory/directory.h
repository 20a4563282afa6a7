/* A scripts directory: where it is, its settings, and which files handle an event. */
#pragma once

#include "base/names.h"
#include "directory/config.h"
#include "protocol/events.h"

/* How `luahook run` treats its directory. */
enum trust {
  TRUST_FULLY,
  TRUST_DECLARED, /* as a pack that has been granted its needs, for its author */
  TRUST_NOTHING,  /* as a pack with no grants */
};

struct directory {
  const char *root;          /* absolute; holds lib/ and luahook.json */
  bool is_async;             /* the handlers are in async/ below the root */
  const char *registered_in; /* the checkout whose settings lead here, if the session started elsewhere in it */
  struct names entries;
  const struct json *config;
  struct buffer config_text;

  bool is_pack, trusts_manifest;
  const struct directory *owner; /* whose packs/ holds it, or NULL */

  /* What is wrong with the directory as a whole, and with its luahook.json. */
  struct buffer problem, config_problem;
};

/* A folder named `async` holds the background handlers of the directory above it. */
void directory_open(struct directory *directory, const char *path, enum trust trust);

/* Fills in `entries`, or `problem`. */
void directory_list(struct directory *directory);

/* False where luahook.json is so broken that any handler may be one that the user has switched off. */
static inline bool directory_may_run(const struct directory *directory) {
  return directory->config || !directory->config_problem.size;
}

/* Whether the root has a file or folder of this name. */
bool directory_has(const struct directory *directory, const char *name);

/* The same, but it asks the disk, and so sees dot files too. */
bool directory_holds(const struct directory *directory, const char *name);

/* What the user calls a file of this directory: in a pack, its path from the owner's root. */
const char *directory_title(const struct directory *directory, const char *name);

/* Ends a message with the directory that it comes from. */
void directory_add_origin(struct buffer *message, const struct directory *directory);

/* Appends the names in a folder, sorted, but for its dot files. False leaves the cause in errno. */
bool names_in_folder(const char *root, const char *below, struct names *names);

/* The limits for a handler that sets none itself. */
struct limits directory_limits(const struct directory *directory, const struct event_type *type);

/* Appends the event's handlers in the order that they run, as paths below the root. A folder that cannot be listed is
 * given as a handler, which then fails to load. */
void directory_handler_files(const struct directory *directory, const char *event, struct names *handlers);

/* The same, followed by the starter scripts that have gone missing and stand in. Returns whether there are any. */
bool directory_handlers(const struct directory *directory, const char *event, struct names *handlers);

/* The event that `directory_handlers` would give the file at `path` below a root for, or NULL. */
const struct event_type *directory_event_of(struct text path, bool *is_async);

/* Reads a file below the root. In a pack, no link may lead out of it. */
const char *directory_read(const struct directory *directory, const char *name, struct buffer *content);
