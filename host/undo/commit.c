#include "undo/commit.h"

#include "os/content.h"
#include "undo/save.h"

#include <errno.h>
#include <stdlib.h>

static char *name_of(const struct record *record) { return string_format("%lld", (long long)record->header.id); }

static bool put_numbered(struct archive *archive, const struct record *record) {
  char *name = name_of(record);
  bool is_stored = archive_put(archive, name, record);
  free(name);
  return is_stored;
}

static bool fits(struct archive *archive, const struct listing *in_use, int64_t size) {
  if (save_make_room(archive, in_use, archive_cost(size)) >= archive_cost(size)) return true;
  errno = ENOSPC;
  return false;
}

static bool give_id(struct archive *archive, struct record *record) {
  if (!archive_start_change(archive)) return false;
  record->header.id = archive->status.next_record++;
  record->header.time = tree_now();
  return true;
}

static bool put_new(struct archive *archive, struct record *record) {
  if (!give_id(archive, record) || !put_numbered(archive, record)) return false;
  archive->needs_sweep = false;
  return true;
}

static bool note_call(const struct archive *archive, const char *key) {
  char *path = archive_call_path(archive->folder, key);
  int fd = content_create(path);
  free(path);
  return fd >= 0 && content_close(fd);
}

bool commit_call(struct archive *archive, const char *key, struct record *record) {
  record->header.marks[MARK_CALL] = true;
  return fits(archive, &record->listing, record_size(record)) && note_call(archive, key) && put_new(archive, record);
}

bool commit_restore(struct archive *archive, struct record *record) {
  if (!put_new(archive, record)) return false;
  char *name = name_of(record);
  bool is_flushed = archive_flush(archive, name, &record->listing);
  free(name);
  return is_flushed;
}

/* A copy of the record with the items that differ from `later`, or with NULL from the disk. */
static struct record changed_part(const struct record *record, const struct listing *later) {
  struct record part = {record->header, .note = record->note};
  size_t next = 0;
  for (size_t i = 0; i < listing_count(&record->listing); i++) {
    const struct item *item = listing_at(&record->listing, i);
    const char *path = listing_string(&record->listing, item->path);
    struct file_stamp now = {0};
    const struct item *twin = later ? listing_find(later, path, &next) : NULL;
    if (twin) now = twin->stamp;
    if (!twin) tree_stamp(path, &now);
    if (item->state < ITEM_BY_PRODUCT && !item_is_current(item, &now))
      listing_add_copy(&part.listing, &record->listing, item);
  }
  return part;
}

static bool keep_changed_part(struct archive *archive, const struct record *record, const struct listing *later) {
  struct record part = changed_part(record, later);
  size_t count = listing_count(&part.listing);
  bool needs_writing = later ? count > 0 : count < listing_count(&record->listing);
  bool is_kept = !needs_writing || put_numbered(archive, &part);
  listing_free(&part.listing);
  return is_kept;
}

bool commit_checkpoint(struct archive *archive, const char *name, struct record *record) {
  char *path = archive_record_path(archive->folder, name);
  struct record previous;
  bool is_stored;
  if (record_open(&previous, path) && text_equal(previous.note, record->note) &&
      listing_equal(&previous.listing, &record->listing)) {
    is_stored = give_id(archive, record) && record_renew(path, &record->header);
  } else {
    record_close(&previous);
    is_stored = fits(archive, &record->listing, record_size(record)) && give_id(archive, record);
    /* Making room may have dropped it. */
    if (is_stored && record_open(&previous, path)) is_stored = keep_changed_part(archive, &previous, &record->listing);
    is_stored = is_stored && archive_put(archive, name, record);
  }
  if (is_stored) archive->needs_sweep = false;
  record_close(&previous);
  free(path);
  return is_stored;
}

bool commit_only_changed(struct archive *archive, const char *name) {
  char *path = archive_record_path(archive->folder, name);
  struct record record;
  bool is_stored = record_open(&record, path) && keep_changed_part(archive, &record, NULL);
  record_close(&record);
  free(path);
  return is_stored;
}
