/* Compares two globs, each below a folder of its own, without looking at any file. Two names meet where either, taken
 * as a glob, matches the other's text. */
#pragma once

#include "base/text.h"

enum glob_overlap {
  GLOBS_APART,
  GLOBS_OVERLAP,    /* only through `*` and `**` */
  GLOBS_SHARE_NAME, /* both spell out, at least in part, one name of the paths that they share */
};

/* The folders are absolute and folded, and the globs have passed `glob_problem`. */
enum glob_overlap glob_overlap(const char *first_folder, struct text first, const char *second_folder,
                               struct text second);
