/* Which events a scripts directory is laid out for, whatever event is at hand. */
#pragma once

#include "directory/directory.h"

/* The name that an entry of the directory gives to an event, as it is spelt there, or NULL where the entry holds no
 * handler. The caller owns it. */
char *layout_event_of(const struct directory *directory, const char *entry);

/* Adds why the handlers of `entry`, which names no known event, never run, and how to mend that. */
void layout_explain_stray(struct buffer *out, const struct directory *directory, const char *entry);
