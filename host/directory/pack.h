/* Packs: scripts directories that run sandboxed. A pack's `config` is made here, from its pack.json and from the user's
 * record of it, and holds `name`, `source`, `limits`, `max_blocks`, `on_error`, `options` and `grants`. */
#pragma once

#include "directory/directory.h"

#define PACK_MANIFEST "pack.json"

/* The keys of pack.json. Ends with a NULL name. */
extern const struct shape_member manifest_members[];

/* The packs of `owner` in name order: each folder in packs/, and each that its luahook.json records. */
struct directory *packs_open(const struct directory *owner, size_t *count);

/* Makes the pack's `config`. It is put off until the pack proves to have a handler for the event. */
void pack_configure(struct directory *pack, const struct event_type *type, struct buffer *problem);

/* Whether the list `kind` of the pack's grants has `name`. */
bool pack_grants(const struct directory *pack, const char *kind, const char *name);
