/* Putting files in place. Each takes an absolute path and refuses it if any folder on the way is a link, so that
 * nothing lands elsewhere. Missing folders are made. A file is replaced in one step, through a draft beside it.
 * Each function returns NULL, or why it failed. */
#pragma once

#include "base/text.h"
#include "os/tree.h"

/* The draft's name never varies, so that the next attempt removes what a killed one left. Callers must take turns. */
#define REPLACE_DRAFT ".luahook-undo-draft"

/* The new file gets the stamp's mode and time, and where that is allowed its owner and the packed `attributes`. If it
 * takes another's place, it is on the disk first, so that a power cut leaves one of the two whole. */
const char *replace_with_bytes(const char *path, const struct file_stamp *stamp, struct text attributes,
                               struct text bytes);
const char *replace_with_part(const char *path, const struct file_stamp *stamp, struct text attributes, int from,
                              int64_t offset);
const char *replace_with_link(const char *path, const struct file_stamp *stamp, const char *target);
const char *replace_with_hard_link(const char *path, const char *existing);

/* Makes `path` a folder that the user may write in, if it is not one. `replace_finish_folder` sets its stamp. */
const char *replace_with_folder(const char *path);
const char *replace_finish_folder(const char *path, const struct file_stamp *stamp, struct text attributes);

/* Removes a file, a link or an empty folder. */
const char *replace_with_nothing(const char *path);
