/* Turns a listing into a record, and cuts records down to what has changed since. Each function that can fail leaves
 * the cause in errno. */
#pragma once

#include "undo/archive.h"

/* Gives the record its id and time, and stores it under that id. */
bool commit_record(struct archive *archive, struct record *record, bool may_evict);

/* Stores it as the checkpoint `name`. The one before stays under its id, with only the files that have changed. */
bool commit_checkpoint(struct archive *archive, const char *name, struct record *record);

/* Drops from a stored record the items that are still as it saw them. */
bool commit_only_changed(struct archive *archive, const char *name);
