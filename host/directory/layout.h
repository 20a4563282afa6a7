/* Which events a scripts directory is laid out for, whatever event is at hand. */
#pragma once

#include "directory/directory.h"

/* The event's name that an entry of a directory spells, or NULL where it has another use. The caller owns it. */
char *layout_name_in(const char *entry);

/* Whether the directory has handlers under that name. */
bool layout_has_handlers(const struct directory *directory, const char *event);

/* Adds why the handlers of `entry`, which names no known event, never run, and how to mend that. */
void layout_explain_stray(struct buffer *out, const struct directory *directory, const char *entry);

/* Adds a line for each script or JSON file that is passed over because an editor has put .txt after its name, as
 * Notepad does. A line is a cause, a semicolon and the remedy. */
void layout_explain_text_files(struct buffer *out, const struct directory *directory);
