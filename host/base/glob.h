/* Globs over paths: `*`, `?` and `[a-z]` within one name, `**` for any number of names, `{a,b}`, and `\` to quote. */
#pragma once

#include "base/text.h"

/* Why `glob` cannot be used, or NULL. */
const char *glob_problem(struct text glob);

/* Whether all of `path` matches. A glob that ends in a slash takes that folder and all below it. */
bool glob_match(struct text glob, struct text path);

/* Whether one name matches a glob that has no slash. Braces are plain characters here. */
bool glob_match_name(struct text glob, struct text name);

/* Calls `visit` with each glob that the braces stand for, until it returns true. Returns whether it did. */
bool glob_expand(struct text glob, bool (*visit)(struct text glob, void *context), void *context);
