/* Traces text that an inner shell runs back to the text that was parsed. */
#pragma once

#include "shell/script.h"

/* Called for each quoting that the bytes stand in, from the innermost. */
typedef void shell_quoting_visitor(enum shell_quoting quoting, void *context);

/* Finds `written`, a slice of the text of `source`, in the script's own text. False where it is not there in one piece.
 * `visit` may be NULL. */
bool shell_locate(const struct shell_script *script, const struct shell_word *source, struct text *written,
                  shell_quoting_visitor *visit, void *context);

/* Whether `slice` lies within `text`. */
bool shell_is_slice(struct text slice, struct text text);
