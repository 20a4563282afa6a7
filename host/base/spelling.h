/* Names as people mistype them. */
#pragma once

#include "base/buffer.h"

/* Equal but for letter case, `_` and `-`. */
bool spelling_same(struct text a, struct text b);

/* The name that `word` is most likely meant to be, or NULL where none is close. `names` ends with NULL. */
const char *spelling_nearest(struct text word, const char *const *names);

/* Adds "`word` is not a KIND of OWNER", then the nearest of `names` or else all of them. */
void spelling_explain(struct buffer *out, struct text word, const char *kind, const char *owner,
                      const char *const *names);

/* Adds `names` as a list in prose, with `conjunction` before the last. */
void spelling_list(struct buffer *out, const char *const *names, const char *conjunction);
