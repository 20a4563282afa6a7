/* Remembers which of the user's files have rewritten a tool's output. A file that no longer loads cannot say whether it
 * is the one that removes secrets, so what it said while it still loaded decides. */
#pragma once

#include "directory/storage.h"

void rewriters_remember(const struct directory *directory, struct call *call, const char *name);

/* Also true for a file whose name says that it redacts, and where nothing can have been stored. */
bool rewriters_may_include(const struct directory *directory, struct call *call, const char *name);
