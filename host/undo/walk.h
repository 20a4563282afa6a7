/* Lists a tree within limits. A folder is either listed whole, or its item says why it was not. The folders at the top
 * take turns, so that a vast one cannot use up the time of the others. */
#pragma once

#include "os/clock.h"
#include "undo/listing.h"

struct walk {
  bool is_recursive;
  bool enters_git; /* otherwise each `.git` below the start is ITEM_EXCLUDED */
  bool is_optional;
  struct text names; /* globs, each ended by a NUL. If there are any, only what one matches is listed, with all below */
  size_t most_items, most_in_folder;
  microseconds deadline;

  /* Gives ITEM_COMPLETE to enter a folder below the start, or the reason not to. It is asked a second time about a
   * folder that turns out to hold a `.git`. */
  enum item_state (*decide)(const char *path, bool holds_git, void *context);

  /* May be NULL. It is told of each link below the start, and whether `names` has let that into the listing. */
  void (*note_link)(const char *path, bool is_selected, void *context);
  void *context;
};

/* Adds the absolute `path`, even if it is absent. Files with content are left ITEM_PENDING. */
void walk_tree(struct listing *listing, const char *path, const struct walk *walk);
