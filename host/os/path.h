/* File names. Each function that returns `char *` gives a string that the caller owns. */
#pragma once

#include "base/text.h"

/* No system opens a longer one. */
enum { PATH_SIZE_LIMIT = 4096 };

/* The user's home folder, or NULL. */
const char *path_home(void);

/* For a process that has no environment. */
void path_set_home(const char *home);

/* `folder/name`, with nothing interpreted. */
char *path_child(const char *folder, const char *name);

/* `path` made absolute: `~` is the home folder, and anything else that is relative starts at `base`. */
char *path_absolute(const char *base, const char *path);

/* As `path_absolute`, with `.`, `..` and doubled slashes folded as text. */
char *path_resolve(const char *base, const char *path);

/* Writes `path` as seen from `folder`, folded in the same way, and returns its size. A NUL in either stands for an
 * unknown part, and the result starts with one or with a slash. `result` needs room for both texts and two more bytes.
 */
size_t path_fold(char *result, struct text folder, struct text path);

/* The file that opening or creating the absolute `path` would reach: links are resolved, even dangling ones. */
char *path_real(const char *path);

/* The part of `path` below `folder` ("" for the folder itself), or NULL where it lies outside. Both are folded. */
const char *path_inside(const char *folder, const char *path);

const char *path_name(const char *path);
char *path_parent(const char *path);
