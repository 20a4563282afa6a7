#include "undo/listing.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

const char *const item_state_names[] = {
    "complete", "stored",     "in_git",   "pending",    "too_large", "too_many", "too_slow",
    "no_space", "unreadable", "changing", "by_product", "excluded",  "special",  NULL,
};

const char *listing_string(const struct listing *listing, uint32_t place) {
  return place < listing->strings.size ? listing->strings.data + place : "";
}

uint32_t listing_add_string(struct listing *listing, const char *string) {
  if (listing->strings.size == 0) buffer_add_byte(&listing->strings, '\0'); /* so that place 0 is "" */
  if (string[0] == '\0') return 0;
  uint32_t place = (uint32_t)listing->strings.size;
  buffer_add(&listing->strings, (struct text){string, strlen(string) + 1});
  return place;
}

struct item *listing_add(struct listing *listing, const char *path) {
  struct item item = {.path = listing_add_string(listing, path)};
  buffer_add(&listing->items, (struct text){(const char *)&item, sizeof item});
  return listing_at(listing, listing_count(listing) - 1);
}

void listing_add_copy(struct listing *listing, const struct listing *other, const struct item *item) {
  struct item *copy = listing_add(listing, listing_string(other, item->path));
  uint32_t path = copy->path;
  *copy = *item;
  copy->path = path;
  copy->detail = listing_add_string(listing, listing_string(other, item->detail));
}

static const char *strings_being_sorted; /* the comparison gets no context */

static int compare_paths(const void *first, const void *second) {
  const struct item *a = first, *b = second;
  return strcmp(strings_being_sorted + a->path, strings_being_sorted + b->path);
}

/* A folder that was only named, or put off as a by-product, gives way to the attempt to read it. */
static void merge_twins(struct item *kept, const struct item *twin) {
  bool was_put_off = kept->state >= ITEM_BY_PRODUCT;
  bool is_needed = !twin->is_optional && twin->state < ITEM_BY_PRODUCT;
  if (was_put_off || (is_needed && kept->is_optional))
    *kept = *twin;
  else if (is_needed && twin->state > kept->state)
    kept->state = twin->state;
}

void listing_sort(struct listing *listing) {
  size_t count = listing_count(listing), kept = 0;
  if (count == 0) return;
  strings_being_sorted = listing->strings.data;
  void **order = (void **)memory_zeroed(count, sizeof(void *));
  for (size_t i = 0; i < count; i++) order[i] = listing_at(listing, i);
  sort_pointers(order, count, compare_paths);

  struct buffer sorted = {0};
  struct item *items = (struct item *)(void *)buffer_reserve(&sorted, listing->items.size);
  for (size_t i = 0; i < count; i++) {
    const struct item *item = order[i];
    if (kept > 0 && compare_paths(&items[kept - 1], item) == 0)
      merge_twins(&items[kept - 1], item);
    else
      items[kept++] = *item;
  }
  buffer_resize(&sorted, kept * sizeof(struct item));
  free((void *)order);
  buffer_free(&listing->items);
  listing->items = sorted;
}

struct item *listing_find(const struct listing *listing, const char *path, size_t *next) {
  size_t low = 0, high = listing_count(listing);
  for (size_t middle = *next < high ? *next : high / 2; low < high; middle = low + (high - low) / 2) {
    struct item *item = listing_at(listing, middle);
    int order = strcmp(path, listing_string(listing, item->path));
    if (order == 0) {
      *next = middle + 1;
      return item;
    }
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

static bool is_same_stamp(const struct file_stamp *a, const struct file_stamp *b) {
  return memcmp(a, b, sizeof *a) == 0;
}

bool listing_equal(const struct listing *a, const struct listing *b) {
  if (a->items.size != b->items.size) return false;
  for (size_t i = 0; i < listing_count(a); i++) {
    const struct item *x = listing_at(a, i), *y = listing_at(b, i);
    if (x->state != y->state || strcmp(listing_string(a, x->path), listing_string(b, y->path)) != 0) return false;
    if (x->state > ITEM_PENDING && x->stamp.kind != FILE_REGULAR) continue;
    if (!is_same_stamp(&x->stamp, &y->stamp)) return false;
    if (x->state > ITEM_PENDING) continue;
    if (x->saved_at != y->saved_at || x->data != y->data) return false;
  }
  return true;
}

bool item_is_current(const struct item *item, const struct file_stamp *now) {
  if (item->stamp.kind == FILE_FOLDER) return now->kind == FILE_FOLDER && now->mode == item->stamp.mode;
  if (item->state == ITEM_STORED && !item->saved_at) return false;
  return is_same_stamp(&item->stamp, now);
}

void listing_free(struct listing *listing) {
  buffer_free(&listing->items);
  buffer_free(&listing->strings);
}
