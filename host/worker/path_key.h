/* The handler key `path`. */
#pragma once

#include "effects/effect.h"
#include "protocol/call.h"

/* How much of a call a handler's key covers. */
enum coverage { COVERS_NOTHING, COVERS_PART, COVERS_ALL };

/* Looks at the disk now, for a process that will not be able to. */
void path_key_prepare(struct call *call);

/* Tries the globs on each file that the call touches, as written and with links resolved. */
enum coverage path_key_coverage(const struct json *globs, struct call *call);

/* The same for the file of one effect. An effect on a folder is covered in part where something below it matches. */
enum coverage path_key_effect_coverage(const struct json *globs, struct call *call, const struct effect *effect,
                                       bool sees_disk);
