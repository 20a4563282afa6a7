#include "undo/save.h"

#include "base/memory.h"
#include "base/sort.h"
#include "os/content.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Making a file costs more than copying a small one, so small ones share a data file. */
#define LARGEST_SHARED ((int64_t)128 << 10)
#define SHARED_FILE_SIZE MEGABYTE

/* Undo leaves a twentieth of the disk free, or this much if that is less. */
#define DISK_MARGIN ((int64_t)1 << 30)

/* Content is read afresh once it is as old as the expiry. Otherwise an unchanged file would keep the others in its data
 * file for good, and nobody would notice if git had dropped its blob. */
void save_reuse(const struct archive *archive, struct listing *listing, const struct listing *earlier,
                bool trusts_git) {
  int64_t oldest = tree_now() - archive->status.keep_seconds * NANOSECONDS_PER_SECOND;
  size_t next = 0;
  for (size_t i = 0; i < listing_count(listing); i++) {
    struct item *item = listing_at(listing, i);
    if (item->state != ITEM_PENDING) continue;
    const struct item *old = listing_find(earlier, listing_string(listing, item->path), &next);
    if (!old || old->saved_at < oldest || !item_is_current(old, &item->stamp)) continue;
    if (old->state != ITEM_STORED && !(old->state == ITEM_IN_GIT && trusts_git)) continue;
    item->state = old->state;
    item->saved_at = old->saved_at;
    item->data = old->data;
    item->offset = old->offset;
    item->detail = listing_add_string(listing, listing_string(earlier, old->detail));
  }
}

int64_t save_make_room(struct archive *archive, const struct listing *in_use, int64_t wanted) {
  const struct archive_status *status = &archive->status;
  /* Freeing a little more spares the next calls a sweep each. */
  if (status->bytes + wanted > status->most_bytes) archive_sweep(archive, wanted + status->most_bytes / 32, in_use);
  return status->most_bytes - status->bytes;
}

struct copier {
  struct archive *archive;
  struct listing *listing;
  microseconds deadline;
  bool is_pretended;
  int64_t room;
  struct buffer shared;  /* the next data file of small files */
  struct item **sharers; /* the items that it holds */
  size_t sharer_count;
};

static enum item_state state_after_failure(void) {
  if (content_disk_was_full()) return ITEM_NO_SPACE;
  if (errno == ETIMEDOUT) return ITEM_TOO_SLOW;
  return errno == ENODATA ? ITEM_CHANGING : ITEM_UNREADABLE;
}

/* Makes the next data file, of `size` bytes from the descriptor `from`, or with -1 from the shared buffer. */
static enum item_state write_data(struct copier *copier, int from, int64_t size) {
  struct archive_status *status = &copier->archive->status;
  char *path = archive_data_path(copier->archive, status->next_data);
  int fd = content_create(path);
  bool is_whole = fd >= 0;
  if (is_whole) {
    is_whole = from < 0 ? content_write_at(fd, 0, copier->shared.data, (size_t)size)
                        : content_copy(from, 0, size, fd, copier->deadline);
    is_whole = content_close(fd) && is_whole;
  }
  enum item_state state = is_whole ? ITEM_STORED : state_after_failure();
  if (is_whole) {
    status->next_data++;
    status->bytes += archive_cost(size);
  } else {
    content_remove(path);
  }
  free(path);
  return state;
}

static void flush_shared(struct copier *copier) {
  if (copier->sharer_count == 0) return;
  int64_t data = copier->archive->status.next_data, size = (int64_t)copier->shared.size;
  enum item_state state = write_data(copier, -1, size);
  for (size_t i = 0; i < copier->sharer_count; i++) {
    copier->sharers[i]->data = data;
    copier->sharers[i]->state = state;
  }
  copier->room -= archive_cost(size) - size;
  copier->sharer_count = 0;
  buffer_resize(&copier->shared, 0);
}

/* A copy counts only if the file had the item's stamp both before and after it. */
static bool still_has_stamp(int fd, const struct item *item) {
  struct file_stamp stamp;
  return tree_stamp_open_file(fd, &stamp) && memcmp(&stamp, &item->stamp, sizeof stamp) == 0;
}

static enum item_state copy_small(struct copier *copier, int fd, struct item *item) {
  size_t size = (size_t)item->stamp.size;
  if (!content_read_at(fd, 0, buffer_reserve(&copier->shared, size), size)) return state_after_failure();
  if (!still_has_stamp(fd, item)) return ITEM_CHANGING;
  item->offset = (int64_t)copier->shared.size;
  buffer_resize(&copier->shared, copier->shared.size + size);
  copier->sharers[copier->sharer_count++] = item;
  copier->room -= item->stamp.size;
  return ITEM_STORED;
}

static enum item_state copy_large(struct copier *copier, int fd, struct item *item) {
  item->data = copier->archive->status.next_data;
  enum item_state state = write_data(copier, fd, item->stamp.size);
  if (state != ITEM_STORED) return state;
  copier->room -= archive_cost(item->stamp.size);
  return still_has_stamp(fd, item) ? ITEM_STORED : ITEM_CHANGING;
}

static enum item_state pretend_to_copy(struct copier *copier, int fd, const struct item *item) {
  content_close(fd);
  copier->room -= item->stamp.size;
  return ITEM_STORED;
}

static enum item_state copy_once(struct copier *copier, struct item *item) {
  bool is_small = item->stamp.size <= LARGEST_SHARED;
  if (!is_small || copier->shared.size >= SHARED_FILE_SIZE) flush_shared(copier);
  if (archive_cost(item->stamp.size) > copier->room) return ITEM_NO_SPACE;
  if (clock_now() >= copier->deadline) return ITEM_TOO_SLOW;
  item->saved_at = tree_settle(&item->stamp) ? tree_now() : 0;
  int fd = content_open(listing_string(copier->listing, item->path));
  if (fd < 0) return errno == ENOENT ? ITEM_CHANGING : ITEM_UNREADABLE;
  if (copier->is_pretended) return pretend_to_copy(copier, fd, item);
  enum item_state state = is_small ? copy_small(copier, fd, item) : copy_large(copier, fd, item);
  content_close(fd);
  return state;
}

/* A file that has changed since it was listed gets one more try. */
static enum item_state copy_file(struct copier *copier, struct item *item) {
  enum item_state state = copy_once(copier, item);
  struct file_stamp stamp;
  if (state != ITEM_CHANGING || !tree_stamp(listing_string(copier->listing, item->path), &stamp)) return state;
  if (stamp.kind != FILE_REGULAR) return state;
  item->stamp = stamp;
  return stamp.size == 0 ? ITEM_COMPLETE : copy_once(copier, item);
}

/* Small files go in the order that the walk found them, which gave each folder its share. */
static int compare_sizes(const void *first, const void *second) {
  const struct item *a = first, *b = second;
  bool are_small = a->stamp.size <= LARGEST_SHARED && b->stamp.size <= LARGEST_SHARED;
  if (!are_small && a->stamp.size != b->stamp.size) return a->stamp.size < b->stamp.size ? -1 : 1;
  return (a->path > b->path) - (a->path < b->path);
}

/* Fills `chosen` with the items to copy, in order, and marks the rest too large. Returns their bytes. Items that are
 * stored already compete too, so that old bulk cannot keep out new work. */
static int64_t choose(struct listing *listing, const struct save_limits *limits, struct item **chosen, size_t *count) {
  int64_t left = limits->most, wanted = 0;
  size_t candidates = 0;
  for (size_t i = 0; i < listing_count(listing); i++) {
    struct item *item = listing_at(listing, i);
    bool needs_room = item->state == ITEM_STORED || item->state == ITEM_PENDING;
    if (needs_room && item->is_optional == limits->of_optional) chosen[candidates++] = item;
  }
  sort_pointers((void **)chosen, candidates, compare_sizes);
  for (size_t i = 0; i < candidates; i++) {
    struct item *item = chosen[i];
    int64_t size = item->stamp.size;
    if (size > left || (item->state == ITEM_PENDING && size > limits->largest)) item->state = ITEM_TOO_LARGE;
    if (item->state != ITEM_TOO_LARGE) left -= size;
    if (item->state != ITEM_PENDING) continue;
    wanted += size > LARGEST_SHARED ? archive_cost(size) : size;
    chosen[(*count)++] = item;
  }
  return wanted;
}

/* How many bytes of content may be written, with room left for the record. */
static int64_t room_for(struct archive *archive, const struct listing *listing, const struct save_limits *limits,
                        int64_t wanted) {
  int64_t for_record = archive_cost((int64_t)(listing->items.size + listing->strings.size)) + archive_cost(1);
  int64_t room = archive->status.most_bytes, available, total;
  if (tree_disk_space(archive->folder, &available, &total)) {
    available -= total / 20 < DISK_MARGIN ? total / 20 : DISK_MARGIN;
    if (available < room) room = available;
  }
  wanted += wanted / 128 + archive_cost(1) + for_record; /* each shared file ends in a part of a block */
  if (limits->may_evict) {
    int64_t under_cap = save_make_room(archive, listing, wanted < room ? wanted : room);
    if (under_cap < room) room = under_cap;
  }
  return room - for_record;
}

void save_copy(struct archive *archive, struct listing *listing, const struct save_limits *limits) {
  struct item **chosen = (struct item **)memory_zeroed(listing_count(listing) + 1, sizeof(struct item *));
  size_t count = 0;
  int64_t wanted = choose(listing, limits, chosen, &count);
  struct copier copier = {archive, listing, limits->deadline, limits->is_pretended};
  copier.sharers = (struct item **)memory_zeroed(count + 1, sizeof(struct item *));
  if (count && archive_start_change(archive)) {
    copier.room = room_for(archive, listing, limits, wanted);
    archive->needs_sweep = true; /* until a record names the data */
  }
  for (size_t i = 0; i < count; i++) chosen[i]->state = copy_file(&copier, chosen[i]);
  flush_shared(&copier);
  buffer_free(&copier.shared);
  free((void *)copier.sharers);
  free((void *)chosen);
}
