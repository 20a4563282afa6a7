/* Keeps the store within its limits. Records go oldest first, and data goes once no record names it. A sweep also
 * counts the store afresh, which mends the status after a kill or a power cut. */
#include "base/memory.h"
#include "os/content.h"
#include "os/path.h"
#include "undo/archive.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* For so long, a call that has changed nothing yet may still be waiting for its turn or for the user's answer. */
#define WAITING_TIME (3600 * NANOSECONDS_PER_SECOND)

/* A file in one of the store's folders. */
struct stored {
  char *path;
  int64_t number, cost; /* the number is a record's id, or a data file's name */
  struct file_stamp stamp;
  bool is_kept;
};

struct stored_files {
  struct stored *items;
  size_t count;
  bool is_whole; /* nothing may be removed on the strength of a list that is not */
};

static struct stored_files list_files(const struct archive *archive, const char *name) {
  struct stored_files files = {0};
  char *path = path_child(archive->folder, name);
  struct tree_folder *folder = tree_open(path);
  bool failed = !folder;
  for (const char *child; folder && (child = tree_next_name(folder, &failed));) {
    struct file_stamp stamp;
    tree_stamp_in(folder, child, &stamp);
    files.items = memory_extend(files.items, files.count, sizeof *files.items);
    files.items[files.count++] =
        (struct stored){path_child(path, child), strtoll(child, NULL, 10), archive_cost(stamp.size), stamp};
  }
  if (folder) tree_close(folder);
  free(path);
  files.is_whole = !failed;
  return files;
}

static int compare_numbers(const void *first, const void *second) {
  const struct stored *a = first, *b = second;
  return (a->number > b->number) - (a->number < b->number);
}

static void sort_files(struct stored_files *files) {
  if (files->count) qsort(files->items, files->count, sizeof *files->items, compare_numbers);
}

/* Frees the list too. Returns the cost of what is left. */
static int64_t remove_unkept(struct stored_files *files) {
  int64_t left = 0;
  for (size_t i = 0; i < files->count; i++) {
    if (files->items[i].is_kept || !content_remove(files->items[i].path)) left += files->items[i].cost;
    free(files->items[i].path);
  }
  free(files->items);
  return left;
}

/* The data file that a stored item names, or NULL. */
static struct stored *find_data(const struct stored_files *data, const struct item *item) {
  struct stored key = {.number = item->data};
  return data->count ? bsearch(&key, data->items, data->count, sizeof key, compare_numbers) : NULL;
}

/* This is what a power cut leaves of data that was not yet on the disk. */
static bool lacks_data(const struct stored_files *data, const struct listing *listing) {
  for (size_t i = 0; i < listing_count(listing); i++) {
    const struct item *item = listing_at(listing, i);
    if (item->state != ITEM_STORED) continue;
    const struct stored *file = find_data(data, item);
    if (!file || file->stamp.size - item->offset < item->stamp.size) return true;
  }
  return false;
}

/* Keeps the data that the listing names, unless that adds more than `most` bytes. Returns what it adds or would. */
static int64_t keep_data(struct stored_files *data, const struct listing *listing, int64_t most) {
  size_t *added = NULL, count = 0;
  int64_t cost = 0;
  for (size_t i = 0; i < listing_count(listing); i++) {
    if (listing_at(listing, i)->state != ITEM_STORED) continue;
    struct stored *file = find_data(data, listing_at(listing, i));
    if (!file || file->is_kept) continue;
    file->is_kept = true;
    cost += file->cost;
    added = memory_extend(added, count, sizeof *added);
    added[count++] = (size_t)(file - data->items);
  }
  for (size_t i = 0; cost > most && i < count; i++) data->items[added[i]].is_kept = false;
  free(added);
  return cost;
}

/* Such a call was let through on the promise that its files are saved. */
static bool is_waiting(const struct record *record, int64_t now) {
  const uint8_t *marks = record->header.marks;
  if (!marks[MARK_CALL] || marks[MARK_RAN] || marks[MARK_UNDONE]) return false;
  if (now - record->header.time > WAITING_TIME) return false;
  bool has_promise = false;
  for (size_t i = 0; i < listing_count(&record->listing); i++) {
    const struct item *item = listing_at(&record->listing, i);
    if (item->is_optional || item->state >= ITEM_BY_PRODUCT) continue;
    if (item->state > ITEM_PENDING) return false; /* the user was told that it is not saved */
    struct file_stamp stamp;
    if (!tree_stamp(listing_string(&record->listing, item->path), &stamp)) return false;
    if (!item_is_current(item, &stamp)) return false;
    has_promise = true;
  }
  return has_promise;
}

struct sweep {
  struct stored_files records, data;
  int64_t now, oldest_time;
  int64_t room;
};

/* Gives each record its id, or 0 if it is damaged, expired or a draft. False if one could not be read just now. */
static bool read_ids(struct sweep *sweep) {
  for (size_t i = 0; i < sweep->records.count; i++) {
    struct stored *file = &sweep->records.items[i];
    struct record record;
    file->number = 0;
    if (strcmp(path_name(file->path), "draft") == 0) continue;
    if (!record_open(&record, file->path) && errno != EINVAL) return false;
    if (record.header.time >= sweep->oldest_time && record_is_whole(&record)) file->number = record.header.id;
    if (file->number && lacks_data(&sweep->data, &record.listing)) record_set_mark(file->path, MARK_DAMAGED);
    record_close(&record);
  }
  return true;
}

/* Keeps records from the newest on, until one does not fit. */
static void keep_records(struct sweep *sweep, bool only_waiting) {
  for (size_t i = sweep->records.count; i-- > 0;) {
    struct stored *file = &sweep->records.items[i];
    struct record record;
    if (file->is_kept || file->number == 0 || !record_open(&record, file->path)) continue;
    int64_t cost = 0;
    if (!only_waiting || is_waiting(&record, sweep->now)) {
      int64_t most = only_waiting ? INT64_MAX : sweep->room - file->cost;
      cost = keep_data(&sweep->data, &record.listing, most);
      file->is_kept = cost <= most;
    }
    record_close(&record);
    if (file->is_kept) sweep->room -= cost + file->cost;
    if (!file->is_kept && !only_waiting) return;
  }
}

static void keep_all(struct stored_files *files) {
  for (size_t i = 0; i < files->count; i++) files->items[i].is_kept = true;
}

static int64_t number_after(const struct stored_files *files, int64_t next) {
  int64_t last = files->count ? files->items[files->count - 1].number : 0;
  return last >= next && last < INT64_MAX ? last + 1 : next;
}

/* A call that the user refused is never reported, so its file stays until this removes it. */
static void remove_calls(const struct archive *archive, int64_t oldest_time) {
  struct stored_files calls = list_files(archive, "calls");
  for (size_t i = 0; i < calls.count; i++) calls.items[i].is_kept = calls.items[i].stamp.modified >= oldest_time;
  remove_unkept(&calls);
}

void archive_sweep(struct archive *archive, int64_t wanted, const struct listing *in_use) {
  struct archive_status *status = &archive->status;
  archive_start_change(archive); /* on a full disk, a sweep is all the more welcome */
  struct sweep sweep = {list_files(archive, "records"), list_files(archive, "data"), .now = tree_now()};
  sweep.oldest_time = sweep.now - status->keep_seconds * NANOSECONDS_PER_SECOND;
  sort_files(&sweep.data);
  bool is_readable = sweep.records.is_whole && sweep.data.is_whole && read_ids(&sweep);
  sort_files(&sweep.records);
  status->next_record = number_after(&sweep.records, status->next_record);
  status->next_data = number_after(&sweep.data, status->next_data);

  sweep.room = status->most_bytes - wanted;
  if (in_use) sweep.room -= keep_data(&sweep.data, in_use, INT64_MAX);
  if (is_readable && wanted > 0) keep_records(&sweep, true);
  if (is_readable) {
    keep_records(&sweep, false);
  } else {
    keep_all(&sweep.records);
    keep_all(&sweep.data);
  }
  status->bytes = remove_unkept(&sweep.records);
  status->bytes += remove_unkept(&sweep.data);
  remove_calls(archive, sweep.oldest_time);
  status->swept_at = sweep.now;
  archive->needs_sweep = false;
}

const char *archive_empty(struct archive *archive) {
  archive_start_change(archive);
  struct stored_files records = list_files(archive, "records"), data = list_files(archive, "data");
  archive->status.bytes = remove_unkept(&records);
  archive->status.bytes += remove_unkept(&data);
  remove_calls(archive, INT64_MAX);
  bool is_empty = records.is_whole && data.is_whole && archive->status.bytes == 0;
  return is_empty ? NULL : "some of its files cannot be removed";
}
