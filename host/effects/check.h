/* Checks a description of a program, in the form that luahook.describe.compile gives it. */
#pragma once

#include "json/value.h"

/* False adds what is wrong to `problem`. Only built-in descriptions may have `names`, `role` and `runs_settings`. */
bool description_check(const struct json *description, bool built_in, struct buffer *problem);
