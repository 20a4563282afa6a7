#include "undo/copy.h"

#include "base/memory.h"
#include "os/attributes.h"
#include "os/content.h"
#include "os/parallel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SHARED_FILE_SIZE = 1 << 20 };

/* One file on its way. Its attributes are read afterwards, since a thread must not allocate. */
struct copy {
  struct item *item;
  bool has_attributes;
};

/* A data file for small files. */
struct shared_file {
  struct copy *copies;
  size_t count;
  char *path;
  int64_t number, planned_size, written_size;
};

struct shared_files {
  const struct copier *copier;
  struct shared_file *files;
  size_t count;
  char *contents;  /* room for one data file for each thread */
  int64_t largest; /* of the planned sizes */
};

static bool is_small(const struct item *item) { return item->stamp.size <= COPY_LARGEST_SHARED; }

static const char *path_of(const struct copier *copier, const struct item *item) {
  return listing_string(copier->listing, item->path);
}

static enum item_state state_after_failure(void) {
  if (content_disk_was_full()) return ITEM_NO_SPACE;
  if (errno == ETIMEDOUT) return ITEM_TOO_SLOW;
  return errno == ENODATA ? ITEM_CHANGING : ITEM_UNREADABLE;
}

/* Returns the file's descriptor, or -1 after giving the item the reason. */
static int open_source(const struct copier *copier, struct copy *copy) {
  struct item *item = copy->item;
  if (clock_now() >= copier->deadline) {
    item->state = ITEM_TOO_SLOW;
    return -1;
  }
  item->saved_at = tree_settle(&item->stamp) ? tree_now() : 0;
  int fd = content_open(path_of(copier, item));
  if (fd < 0)
    item->state = errno == ENOENT ? ITEM_CHANGING : ITEM_UNREADABLE;
  else
    copy->has_attributes = attributes_exist(path_of(copier, item));
  return fd;
}

/* A copy counts only if the file had the item's stamp both before and after it. */
static bool still_has_stamp(int fd, const struct item *item) {
  struct file_stamp stamp;
  return tree_stamp_open_file(fd, &stamp) && memcmp(&stamp, &item->stamp, sizeof stamp) == 0;
}

static void finish_copy(struct copier *copier, const struct copy *copy) {
  if (copy->item->state == ITEM_STORED && copy->has_attributes) listing_read_attributes(copier->listing, copy->item);
}

/* Makes a data file of `content`, or if `from` is a descriptor, of as many bytes of that file. */
static enum item_state write_data(const struct copier *copier, const char *path, struct text content, int from) {
  int fd = content_create(path);
  bool is_whole = fd >= 0;
  if (is_whole) {
    is_whole = from < 0 ? content_write_at(fd, 0, content.data, content.size)
                        : content_copy(from, 0, (int64_t)content.size, fd, copier->deadline);
    is_whole = content_close(fd) && is_whole;
  }
  enum item_state state = is_whole ? ITEM_STORED : state_after_failure();
  if (!is_whole) content_remove(path);
  return state;
}

static void count_written(struct copier *copier, int64_t size) {
  copier->archive->status.bytes += archive_cost(size);
  copier->room -= archive_cost(size);
}

static enum item_state read_small(int fd, struct item *item, char *bytes) {
  size_t size = (size_t)item->stamp.size;
  if (!content_read_at(fd, 0, bytes, size)) return state_after_failure();
  if (!still_has_stamp(fd, item)) return ITEM_CHANGING;
  item->checksum = checksum_add(0, (struct text){bytes, size});
  return ITEM_STORED;
}

static void fill_shared_file(size_t index, size_t thread, void *context) {
  struct shared_files *shared = context;
  struct shared_file *file = &shared->files[index];
  char *content = shared->contents + thread * (size_t)shared->largest;
  int64_t size = 0;
  for (struct copy *copy = file->copies; copy < file->copies + file->count; copy++) {
    int fd = open_source(shared->copier, copy);
    if (fd < 0) continue;
    copy->item->data = file->number;
    copy->item->offset = size;
    copy->item->state = read_small(fd, copy->item, content + size);
    if (copy->item->state == ITEM_STORED) size += copy->item->stamp.size;
    content_close(fd);
  }
  if (size == 0) return;
  enum item_state state = write_data(shared->copier, file->path, (struct text){content, (size_t)size}, -1);
  if (state == ITEM_STORED) file->written_size = size;
  for (struct copy *copy = file->copies; copy < file->copies + file->count; copy++)
    if (copy->item->state == ITEM_STORED) copy->item->state = state;
}

static bool is_full(const struct shared_file *file) {
  return file->count == COPY_MOST_SHARERS || file->planned_size >= SHARED_FILE_SIZE;
}

/* Gives the copy a place in the last shared file or in a new one, and takes that from `room`. */
static bool plan_copy(struct shared_files *shared, struct copy *copy, int64_t *room) {
  struct shared_file *file = shared->count ? &shared->files[shared->count - 1] : NULL;
  if (file && is_full(file)) file = NULL;
  int64_t size = file ? file->planned_size : 0;
  int64_t cost = archive_cost(size + copy->item->stamp.size) - archive_cost(size);
  if (cost > *room) return false;
  *room -= cost;
  if (!file) {
    shared->files = memory_extend(shared->files, shared->count, sizeof *shared->files);
    file = &shared->files[shared->count++];
    *file = (struct shared_file){copy, .number = shared->copier->archive->status.next_data++};
    file->path = archive_data_path(shared->copier->archive, file->number);
  }
  file->count++;
  file->planned_size += copy->item->stamp.size;
  if (file->planned_size > shared->largest) shared->largest = file->planned_size;
  return true;
}

static void copy_small_items(struct copier *copier, struct item **items, size_t count) {
  struct shared_files shared = {copier};
  struct copy *copies = memory_zeroed(count, sizeof *copies);
  size_t planned = 0;
  int64_t room = copier->room;
  for (size_t i = 0; i < count; i++) {
    if (!is_small(items[i])) continue;
    copies[planned].item = items[i];
    if (plan_copy(&shared, &copies[planned], &room))
      planned++;
    else
      items[i]->state = ITEM_NO_SPACE;
  }
  shared.contents = memory_resize(NULL, PARALLEL_MOST_THREADS * (size_t)shared.largest);
  parallel_run(shared.count, fill_shared_file, &shared);
  for (size_t i = 0; i < planned; i++) finish_copy(copier, &copies[i]);
  for (size_t i = 0; i < shared.count; i++) {
    count_written(copier, shared.files[i].written_size);
    free(shared.files[i].path);
  }
  free(shared.contents);
  free(shared.files);
  free(copies);
}

static enum item_state write_large(struct copier *copier, int fd, struct item *item) {
  if (!checksum_of_part(fd, 0, item->stamp.size, copier->deadline, &item->checksum)) return state_after_failure();
  item->data = copier->archive->status.next_data++;
  item->offset = 0;
  char *path = archive_data_path(copier->archive, item->data);
  enum item_state state = write_data(copier, path, (struct text){NULL, (size_t)item->stamp.size}, fd);
  free(path);
  if (state != ITEM_STORED) return state;
  count_written(copier, item->stamp.size);
  return still_has_stamp(fd, item) ? ITEM_STORED : ITEM_CHANGING;
}

static void copy_large_item(struct copier *copier, struct item *item) {
  if (archive_cost(item->stamp.size) > copier->room) {
    item->state = ITEM_NO_SPACE;
    return;
  }
  struct copy copy = {item};
  int fd = open_source(copier, &copy);
  if (fd < 0) return;
  item->state = write_large(copier, fd, item);
  content_close(fd);
  finish_copy(copier, &copy);
}

static void copy_once(struct copier *copier, struct item **items, size_t count) {
  copy_small_items(copier, items, count);
  for (size_t i = 0; i < count; i++)
    if (!is_small(items[i])) copy_large_item(copier, items[i]);
}

/* Returns whether the file still has content to copy. */
static bool look_again(const struct copier *copier, struct item *item) {
  struct file_stamp stamp;
  if (!tree_stamp(path_of(copier, item), &stamp) || stamp.kind != FILE_REGULAR) return false;
  item->stamp = stamp;
  item->state = stamp.size == 0 ? ITEM_COMPLETE : ITEM_PENDING;
  return item->state == ITEM_PENDING;
}

/* A file that has changed since it was listed gets one more try. */
void copy_items(struct copier *copier, struct item **items, size_t count) {
  copy_once(copier, items, count);
  size_t changed = 0;
  for (size_t i = 0; i < count; i++)
    if (items[i]->state == ITEM_CHANGING && look_again(copier, items[i])) items[changed++] = items[i];
  copy_once(copier, items, changed);
}

static enum item_state pretend_to_copy(struct copier *copier, const struct item *item) {
  if (archive_cost(item->stamp.size) > copier->room) return ITEM_NO_SPACE;
  if (clock_now() >= copier->deadline) return ITEM_TOO_SLOW;
  int fd = content_open(path_of(copier, item));
  if (fd < 0) return ITEM_UNREADABLE;
  content_close(fd);
  copier->room -= item->stamp.size;
  return ITEM_STORED;
}

void copy_pretend(struct copier *copier, struct item **items, size_t count) {
  for (size_t i = 0; i < count; i++) items[i]->state = pretend_to_copy(copier, items[i]);
}
