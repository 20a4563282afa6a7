/* What a pack may say. The supervisor judges this on the checked reply, so no spelling gets round it. */
#pragma once

#include "directory/directory.h"
#include "protocol/reply.h"

/* The entry of `reply` that a field needs, or NULL. */
const char *grants_needed_for(enum field field);

/* The entry of `reply` in the pack's grants that this reply needs and the pack lacks, or NULL. */
const char *grants_lacking(const struct directory *pack, const struct reply *reply);
void grants_explain(struct buffer *out, const struct directory *pack, const char *lacking);

/* Adds the pack's name as it stands before whatever the pack says, or nothing for the user's own directory. */
void grants_label(struct buffer *out, const struct directory *directory);
