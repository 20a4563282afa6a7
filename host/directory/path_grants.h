/* What a pack's `read` and `write` grants cover. Each path here has had its links resolved. */
#pragma once

#include "directory/directory.h"

/* `kind` is "read" or "write". */
bool path_grants_cover(const struct directory *pack, const char *kind, const char *project, const char *file);

/* Whether something that the pack may read could lie below `folder`. */
bool path_grants_lead_through(const struct directory *pack, const char *project, const char *folder);
