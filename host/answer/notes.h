/* What the host itself remembers within a session: failures already shown, watched paths, and blocks counted. */
#pragma once

#include "directory/storage.h"
#include "directory/store.h"

/* The store is opened, and locked, on first use. Most runs never touch it. */
struct notes {
  const struct directory *directory;
  const struct call *call;
  microseconds deadline;
  bool opened;
  struct store store;
};

/* The note's value, or NULL. It lasts for the rest of the run. */
const struct json *notes_get(struct notes *notes, const char *key);

void notes_set(struct notes *notes, const char *key, struct text source);

/* Stores the changes so far, and gives up the lock. False where they will be forgotten. */
bool notes_save(struct notes *notes);
