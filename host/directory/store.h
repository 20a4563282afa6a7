/* Keys and JSON values in a file that many processes share, and that a kill at any moment leaves whole.
 *
 * The file is JSON lines: {"version":1}, then one ["key",value] for each change, where null removes the key. A change
 * is appended if it fits in the file's last page, since such a write cannot be torn. Otherwise the file is written
 * afresh, without the outdated lines, and renamed into place. */
#pragma once

#include "base/buffer.h"
#include "os/clock.h"

struct store_entry {
  size_t start, key_size, size; /* of its line in `text` */
};

/* All zeros is a closed store. Functions return NULL, or why they failed. */
struct store {
  char *path;
  bool locked;
  int fd;
  struct buffer text;
  size_t stored_size;          /* the rest of `text` is not committed yet */
  struct store_entry *entries; /* the latest for each key */
  uint32_t *slots;             /* a hash table of places in `entries`, counted from 1 */
  size_t count, slot_count;
  struct buffer warning; /* says where a damaged file was set aside */
};

/* Reads the file, which takes ownership of `path`. To change it, ask for the lock, which is held until closing. */
const char *store_open(struct store *store, char *path, bool lock, microseconds deadline);

/* The value's JSON, or nothing. It lasts until the next change. */
struct text store_get(const struct store *store, struct text key);

/* `value` is JSON on one line. */
void store_put(struct store *store, struct text key, struct text value);

/* Stores all changes at once. Only closing may follow. */
const char *store_commit(struct store *store);

/* Adds to the store at `path` those keys of the one at `other` that it lacks. The other file is then renamed, and so is
 * merged only once. */
const char *store_merge(const char *path, const char *other, microseconds deadline);

void store_close(struct store *store);
