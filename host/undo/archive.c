#include "undo/archive.h"

#include "base/memory.h"
#include "os/content.h"
#include "os/file.h"
#include "os/path.h"
#include "undo/checksum.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT "luahook undo 1\n"

enum { HOUR = 3600, DEFAULT_DAYS = 7, DEFAULT_GIGABYTES = 4, BLOCK = 4096 };

char *archive_record_path(const char *folder, const char *name) { return string_format("%s/records/%s", folder, name); }

char *archive_call_path(const char *folder, const char *key) {
  char *calls = path_child(folder, "calls"), *path = path_child(calls, key);
  free(calls);
  return path;
}

char *archive_data_path(const struct archive *archive, int64_t number) {
  return string_format("%s/data/%lld", archive->folder, (long long)number);
}

int64_t archive_cost(int64_t size) { return (size + BLOCK - 1) / BLOCK * BLOCK; }

static bool make_folders(const char *folder) {
  static const char *const inner[] = {"records", "data", "calls"};
  bool made = content_make_private_folder(folder);
  for (size_t i = 0; made && i < COUNT_OF(inner); i++) {
    char *path = path_child(folder, inner[i]);
    made = content_make_private_folder(path);
    free(path);
  }
  return made;
}

static int open_status(const char *folder) {
  char *path = path_child(folder, "status");
  int fd = content_open_to_update(path);
  if (fd < 0 && errno == ENOENT && make_folders(folder)) fd = content_open_or_create(path);
  free(path);
  return fd;
}

static const char *read_status(struct archive *archive) {
  struct archive_status *status = &archive->status;
  bool is_whole = content_read_at(archive->lock, 0, status, sizeof *status);
  if (!is_whole && errno != ENODATA) return strerror(errno);
  bool is_new = status->format[0] == '\0';
  if (!is_new && memcmp(status->format, FORMAT, sizeof status->format) != 0)
    return "it has a format that this luahook does not know; upgrade luahook, or remove the folder";
  if (is_new || !is_whole)
    *status =
        (struct archive_status){FORMAT, .most_bytes = (int64_t)DEFAULT_GIGABYTES << 30,
                                .keep_seconds = (int64_t)DEFAULT_DAYS * 24 * HOUR, .next_record = 1, .next_data = 1};
  return NULL;
}

/* A restart may have been a power cut. The monotonic clock starts with the system. */
static bool is_sweep_due(const struct archive_status *status) {
  microseconds age = llabs(tree_now() - status->swept_at) / 1000;
  return age > HOUR * SECOND || age > clock_now();
}

const char *archive_open(struct archive *archive, const char *folder, microseconds deadline) {
  *archive = (struct archive){.lock = open_status(folder)};
  if (archive->lock < 0) return strerror(errno);
  const char *problem = file_lock(archive->lock, deadline);
  if (problem && errno == ETIMEDOUT) problem = "another luahook is using it";
  if (!problem) problem = read_status(archive);
  if (problem) {
    content_close(archive->lock);
    return problem;
  }
  archive->folder = text_copy(text_of(folder));
  bool was_killed = archive->status.is_changing;
  archive->status.is_changing = false;
  if (was_killed || is_sweep_due(&archive->status)) {
    make_folders(folder);
    archive_sweep(archive, 0, NULL);
  }
  return NULL;
}

static bool write_status(const struct archive *archive) {
  return content_write_at(archive->lock, 0, &archive->status, sizeof archive->status);
}

bool archive_start_change(struct archive *archive) {
  if (archive->status.is_changing) return true;
  archive->status.is_changing = true;
  if (!write_status(archive)) archive->status.is_changing = false;
  return archive->status.is_changing;
}

void archive_close(struct archive *archive) {
  if (!archive->folder) return;
  if (archive->needs_sweep || archive->status.bytes > archive->status.most_bytes) archive_sweep(archive, 0, NULL);
  if (archive->status.is_changing) {
    archive->status.is_changing = false;
    write_status(archive);
  }
  content_close(archive->lock);
  free(archive->folder);
  archive->folder = NULL;
}

bool archive_put(struct archive *archive, const char *name, const struct record *record) {
  char *path = archive_record_path(archive->folder, name), *draft = archive_record_path(archive->folder, "draft");
  struct file_stamp replaced;
  tree_stamp(path, &replaced);
  bool is_stored = archive_start_change(archive) && record_write(record, draft, path);
  int cause = errno;
  if (is_stored)
    archive->status.bytes += archive_cost(record_size(record)) - archive_cost(replaced.size);
  else
    content_remove(draft);
  free(draft);
  free(path);
  errno = cause;
  return is_stored;
}

int archive_open_data(const struct archive *archive, const struct item *item) {
  char *path = archive_data_path(archive, item->data);
  int fd = content_open(path);
  free(path);
  return fd;
}

bool archive_holds(const struct archive *archive, const struct item *item, microseconds deadline) {
  int fd = archive_open_data(archive, item);
  if (fd < 0) return false;
  uint64_t checksum;
  bool is_read = checksum_of_part(fd, item->offset, item->stamp.size, deadline, &checksum);
  content_close(fd);
  return is_read && checksum == item->checksum;
}

/* Frees the path. */
static bool flush_path(char *path) {
  int fd = content_open(path);
  free(path);
  if (fd < 0) return false;
  bool is_flushed = content_flush(fd);
  return content_close(fd) && is_flushed;
}

static int compare_numbers(const void *first, const void *second) {
  int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
  return (a > b) - (a < b);
}

bool archive_flush(const struct archive *archive, const char *name, const struct listing *listing) {
  int64_t *numbers = memory_zeroed(listing_count(listing), sizeof *numbers);
  size_t count = 0;
  for (size_t i = 0; i < listing_count(listing); i++)
    if (listing_at(listing, i)->state == ITEM_STORED) numbers[count++] = listing_at(listing, i)->data;
  qsort(numbers, count, sizeof *numbers, compare_numbers);
  bool is_flushed = true;
  for (size_t i = 0; is_flushed && i < count; i++)
    if (i == 0 || numbers[i] != numbers[i - 1]) is_flushed = flush_path(archive_data_path(archive, numbers[i]));
  free(numbers);
  return is_flushed && flush_path(path_child(archive->folder, "data")) &&
         flush_path(archive_record_path(archive->folder, name)) && flush_path(path_child(archive->folder, "records"));
}
