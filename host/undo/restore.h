/* Compares one saved file with the disk, and puts it back. */
#pragma once

#include "undo/archive.h"

/* One item, with all that it refers to. */
struct version {
  struct item item;
  const char *path, *target;
  struct text attributes;
  struct text blob; /* for ITEM_IN_GIT: the content, once the caller has fetched it */
};

enum difference {
  DIFFERS_NOT,
  DIFFERS_IN_TIME, /* or in extended attributes, which macOS changes when a file is merely opened */
  DIFFERS_IN_MODE,
  DIFFERS_IN_CONTENT, /* or in kind */
  DIFFERS_MISSING,
  DIFFERS_PERHAPS, /* only the blob can tell */
};

/* In the order of the differences. */
extern const char *const difference_names[];

enum difference restore_compare(const struct archive *archive, const struct version *version);

/* Returns why it failed, or NULL. A folder is left open to the user, for `replace_finish_folder`. */
const char *restore_put(const struct archive *archive, const struct version *version);
