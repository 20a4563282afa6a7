/* Turns a listing into a record, and cuts records down to what has changed since. Each function that can fail leaves
 * the cause in errno. */
#pragma once

#include "undo/archive.h"

/* Gives the record its id and time, and stores it under that id, with a file in `calls/` for the call's key. Older
 * records may go to make room. */
bool commit_call(struct archive *archive, const char *key, struct record *record);

/* The same for what a restore is about to replace. No record goes, and this one is on the disk when it returns. */
bool commit_restore(struct archive *archive, struct record *record);

/* Stores it as the checkpoint `name`. The one before stays under its id, with only the files that have changed. */
bool commit_checkpoint(struct archive *archive, const char *name, struct record *record);

/* Drops from a stored record the items that are still as it saw them. */
bool commit_only_changed(struct archive *archive, const char *name);
