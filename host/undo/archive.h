/* The folder in which undo keeps things. `status` holds the format's version, the limits and the counters, and is the
 * lock that every reader and writer holds. `records/` says what was saved, and `data/` holds the content. `calls/` has
 * an empty file for each saved call that is yet to be reported, so that the event after any other call needs no lock.
 *
 * Data is written before the record that names it, and removed after it. So a kill leaves each record whole or absent,
 * and the next process sweeps up what was left over. Only a restore waits for the disk. What a power cut does to the
 * rest is found by the first sweep after it, and by the checksums. */
#pragma once

#include "os/clock.h"
#include "undo/record.h"

struct archive_status {
  char format[16];
  int64_t most_bytes, keep_seconds;
  int64_t next_record, next_data;
  int64_t bytes, swept_at;
  int64_t is_changing; /* found set, it means that a writer was killed */
};

struct archive {
  char *folder; /* NULL once it is closed */
  int lock;
  struct archive_status status;
  bool needs_sweep;
};

/* Makes the store if need be, and takes its lock. Returns why that failed, or NULL. */
const char *archive_open(struct archive *archive, const char *folder, microseconds deadline);
void archive_close(struct archive *archive);

/* Paths that the caller owns. */
char *archive_record_path(const char *folder, const char *name);
char *archive_call_path(const char *folder, const char *key);
char *archive_data_path(const struct archive *archive, int64_t number);

/* Must come before each change. False, with errno, if the store cannot be written to. */
bool archive_start_change(struct archive *archive);

/* What a file of this size counts for against the cap. */
int64_t archive_cost(int64_t size);

/* Stores the record under `name`, in place of any other. False leaves the cause in errno. */
bool archive_put(struct archive *archive, const char *name, const struct record *record);

/* Returns a descriptor of the data file that a stored item names, or -1. */
int archive_open_data(const struct archive *archive, const struct item *item);

/* Reads the content of a stored item, and compares it with its checksum. */
bool archive_holds(const struct archive *archive, const struct item *item, microseconds deadline);

/* Forces a record and its data to the disk. False leaves the cause in errno. */
bool archive_flush(const struct archive *archive, const char *name, const struct listing *listing);

/* Drops the records that have expired or are damaged, then the oldest until `wanted` more bytes fit, and then all data
 * that neither a record nor `in_use` names. */
void archive_sweep(struct archive *archive, int64_t wanted, const struct listing *in_use);

/* Removes all that is saved. Returns why some remain, or NULL. */
const char *archive_empty(struct archive *archive);
