/* Gemini CLI mends the paths that the model gives it after the hook has run. Handlers must see the mended ones. */
#pragma once

#include "json/value.h"

/* The file that the client will open, or NULL where `path` is no string. The caller owns it. */
char *gemini_path_read(const char *folder, const struct json *path);

/* The path that makes the client open exactly `file`, or NULL where that is no string. The caller owns it. */
char *gemini_path_write(const struct json *file);
