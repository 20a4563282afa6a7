/* The folders that a walk has opened, with the names in them. Looking at each file is most of a walk's time, so that is
 * done for a whole batch at once, on several threads. */
#pragma once

#include "base/buffer.h"
#include "os/clock.h"
#include "os/tree.h"

struct batch_entry {
  struct tree_folder *folder;
  size_t name; /* a place in `names` */
  struct file_stamp stamp;
  bool is_known; /* it could be looked at */
  bool is_late;  /* the deadline came first */
};

/* All zeros is an empty batch. It does not own the folders. */
struct batch {
  struct buffer entries, names;
};

static inline size_t batch_count(const struct batch *batch) { return batch->entries.size / sizeof(struct batch_entry); }

static inline struct batch_entry *batch_at(const struct batch *batch, size_t index) {
  return (struct batch_entry *)batch->entries.data + index;
}

void batch_add(struct batch *batch, struct tree_folder *folder, const char *name);

/* Keeps the first `count` entries. */
void batch_cut(struct batch *batch, size_t count);

void batch_stamp(struct batch *batch, microseconds deadline);

void batch_free(struct batch *batch);
