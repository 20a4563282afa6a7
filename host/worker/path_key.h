/* The handler key `path`. */
#pragma once

#include "protocol/call.h"

/* How much of a call a handler's key covers. */
enum coverage { COVERS_NOTHING, COVERS_PART, COVERS_ALL };

/* Tries the globs on each file that the call touches, as written and with links resolved. */
enum coverage path_key_coverage(const struct json *globs, struct call *call);
