#include "undo/save.h"

#include "base/memory.h"
#include "base/sort.h"
#include "undo/copy.h"

#include <stdlib.h>

/* Undo leaves a twentieth of the disk free, or this much if that is less. */
#define DISK_MARGIN ((int64_t)1 << 30)

/* Content is read afresh once it is as old as the expiry. Otherwise an unchanged file would keep the others in its data
 * file for good, and nobody would notice if git had dropped its blob. */
void save_reuse(const struct archive *archive, struct listing *listing, const struct listing *earlier, bool trusts_git,
                microseconds deadline) {
  int64_t oldest = tree_now() - archive->status.keep_seconds * NANOSECONDS_PER_SECOND;
  size_t next = 0;
  for (size_t i = 0; i < listing_count(listing); i++) {
    struct item *item = listing_at(listing, i);
    if (item->state != ITEM_PENDING) continue;
    const struct item *old = listing_find(earlier, listing_string(listing, item->path), &next);
    if (!old || old->saved_at < oldest || !item_is_current(old, &item->stamp)) continue;
    if (old->state != ITEM_STORED && !(old->state == ITEM_IN_GIT && trusts_git)) continue;
    /* What is sure to be lost must not rest on a damaged copy. */
    if (old->state == ITEM_STORED && !item->is_optional && !archive_holds(archive, old, deadline)) continue;
    item->state = old->state;
    item->saved_at = old->saved_at;
    item->data = old->data;
    item->offset = old->offset;
    item->checksum = old->checksum;
    item->detail = listing_add_string(listing, listing_string(earlier, old->detail));
    listing_set_attributes(listing, item, listing_attributes(earlier, old));
  }
}

void save_leave_to_git(struct listing *listing, struct item *item, const char *blob) {
  item->state = ITEM_IN_GIT;
  item->saved_at = tree_now();
  item->detail = listing_add_string(listing, blob);
  listing_read_attributes(listing, item);
}

int64_t save_make_room(struct archive *archive, const struct listing *in_use, int64_t wanted) {
  const struct archive_status *status = &archive->status;
  /* Freeing a little more spares the next calls a sweep each. */
  if (status->bytes + wanted > status->most_bytes) archive_sweep(archive, wanted + status->most_bytes / 32, in_use);
  return status->most_bytes - status->bytes;
}

/* Small files go in the order that the walk found them, which gave each folder its share. */
static int compare_sizes(const void *first, const void *second) {
  const struct item *a = first, *b = second;
  bool are_small = a->stamp.size <= COPY_LARGEST_SHARED && b->stamp.size <= COPY_LARGEST_SHARED;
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
    wanted += size > COPY_LARGEST_SHARED ? archive_cost(size) : size;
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
  /* Each shared file ends in a part of a block. */
  wanted += wanted / 128 + archive_cost(1) * (1 + (int64_t)listing_count(listing) / COPY_MOST_SHARERS) + for_record;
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
  struct copier copier = {archive, listing, limits->deadline};
  if (count && archive_start_change(archive)) {
    copier.room = room_for(archive, listing, limits, wanted);
    archive->needs_sweep = true; /* until a record names the data */
  }
  if (limits->is_pretended)
    copy_pretend(&copier, chosen, count);
  else
    copy_items(&copier, chosen, count);
  free((void *)chosen);
}
