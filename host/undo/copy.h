/* Copies files into the store's data files. Making a file costs more than copying a small one, so small ones share a
 * data file, and several of those are filled at once. */
#pragma once

#include "undo/archive.h"
#include "undo/checksum.h"

#define COPY_LARGEST_SHARED CHECKSUM_PIECE

enum { COPY_MOST_SHARERS = 256 };

struct copier {
  struct archive *archive;
  struct listing *listing;
  microseconds deadline;
  int64_t room; /* the bytes that may still be written */
};

/* Takes pending items of the listing, the small ones first. Each ends up stored, or with the reason why it is not.
 * The array is used up. */
void copy_items(struct copier *copier, struct item **items, size_t count);

/* Gives the items the states that `copy_items` would, given the time, and writes nothing. */
void copy_pretend(struct copier *copier, struct item **items, size_t count);
