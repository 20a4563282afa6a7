/* Folders, and quick looks at what is on the disk. */
#pragma once

#include "os/file.h"

/* What `path` leads to. It is never ENTRY_LINK. */
enum entry_type entry_type_followed(const char *path);

/* What `path` itself is. */
enum entry_type entry_type_of(const char *path);

/* Whether `path` leads to something other than a folder, be it a device or a FIFO. */
bool entry_is_any_file(const char *path);

/* A folder that is being listed. */
struct folder;

/* NULL leaves the cause in errno. */
struct folder *folder_open(const char *path);

/* The next name other than `.` and `..`, which lasts until the next call. NULL at the end, or after a failure. */
const char *folder_next(struct folder *folder);

/* What the latest name itself is. */
enum entry_type folder_entry_type(const struct folder *folder);

/* False where the listing had failed, with the cause in errno. */
bool folder_close(struct folder *folder);

/* Calls `visit` with each name in the folder but `.` and `..`, until it returns false. Returns whether all were seen.
 */
bool folder_visit(const char *path, bool (*visit)(const char *name, void *context), void *context);

/* Makes a new folder that only the user can enter. It fills in the "XXXXXX" that `path` ends in. */
const char *folder_make_temporary(char *path);

/* Opens a folder so that `file_lock` can lock it. */
const char *folder_open_to_lock(const char *path, int *fd);

/* Removes each folder in `path` in which nothing has changed since `time`, with its files. No link is followed. */
void folder_remove_idle_children(const char *path, int64_t time);
