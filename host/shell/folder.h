/* Paths with unknown parts. */
#pragma once

#include "shell/text.h"

/* Writes `path` as seen from `folder`, with `.` and `..` folded, and returns its size. The result starts with a slash
 * or with an unknown part. `result` needs room for both texts and two more bytes. */
size_t shell_resolve(char *result, struct text folder, struct text path);
