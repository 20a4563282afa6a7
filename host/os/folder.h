/* Quick looks at what is on the disk, for code that only needs to know what exists. */
#pragma once

#include <stdbool.h>

enum entry_type { ENTRY_MISSING, ENTRY_FOLDER, ENTRY_LINK, ENTRY_FILE };

/* What `path` leads to. It is never ENTRY_LINK. */
enum entry_type entry_type_followed(const char *path);

/* What `path` itself is. */
enum entry_type entry_type_of(const char *path);

/* Calls `visit` with each name in the folder but `.` and `..`, until it returns false. Returns whether all were seen.
 */
bool folder_visit(const char *path, bool (*visit)(const char *name, void *context), void *context);
