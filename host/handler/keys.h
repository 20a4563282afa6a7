/* The keys of a handler's table. */
#pragma once

#include "directory/settings.h"

/* Ends with a NULL name. */
extern const struct shape_member key_members[];

/* Checks the keys as JSON, where `run` is true. */
bool keys_check(const struct json *keys, struct buffer *problem);
