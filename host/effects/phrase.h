/* The way that a description writes an effect, such as "delete recursive" or "destroy docker:volume/{}". */
#pragma once

#include "effects/effect.h"

struct phrase {
  bool is_text; /* The word is only text, and there is no effect. */
  enum effect_kind kind;
  struct text how, target;
  bool recursive, partial, listing, into, or_stdout, if_path;
};

/* Takes the next of the comma-separated phrases off `rest`. False at the end, or with `problem` for a bad phrase. */
bool phrase_take(struct text *rest, struct phrase *phrase, struct buffer *problem);

/* Whether the target names a resource rather than a path. */
bool phrase_is_resource(const struct phrase *phrase);
