/* What a file that did not load was meant to do, as far as its text tells. */
#pragma once

#include "directory/directory.h"

/* Whether the file, or a module of lib/ that it requires, may rewrite a tool's output. True where it cannot be told. */
bool intent_to_rewrite(const struct directory *directory, const char *name);
