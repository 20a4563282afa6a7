/* Looks on the disk for a file that the `path` key takes, below a folder that a call changes as a whole. */
#pragma once

#include "directory/path_glob.h"

/* `names` is NULL, or the globs with which the call picks names. A folder that is too large to look through counts as
 * holding such a file. */
bool path_search_finds(const struct json *globs, const struct glob_subject *folder, const struct json *names);
