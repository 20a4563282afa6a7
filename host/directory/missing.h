/* Notices the files that a stash, a clean or a checkout has taken out of a scripts directory.
 *
 * The folder .types/, which `init` makes and git ignores, holds a list of the handlers that the directory has had. A
 * starter script that is on the list and gone runs from the copy in the binary. Of any other file, the user is told. */
#pragma once

#include "directory/directory.h"

/* Appends the event's starter scripts that have gone missing from `handlers`. Where it has them all, as on a usual
 * call, this makes no system call. */
void missing_add_stand_ins(const struct directory *directory, const char *event, struct names *handlers);

/* Whether a handler's path is that of a starter script. */
bool missing_has_stand_in(const char *name);

/* Reads the built-in copy of a starter script, if the directory has nothing of that name. */
bool missing_read_stand_in(const struct directory *directory, const char *name, struct buffer *content);

/* Says which files are gone, as a cause, a semicolon and a remedy, or nothing. Returns whether a starter stands in. */
bool missing_describe(const struct directory *directory, struct buffer *out);

enum missing_kept { KEEP_ALL_MISSING, KEEP_MISSING_STARTERS, KEEP_NONE_MISSING };

/* Brings the list up to date, unless `init` has never seen the directory. Returns why that failed, or NULL. */
const char *missing_update_list(const struct directory *directory, enum missing_kept kept);
