#include "undo/listing.h"

#include "base/memory.h"
#include "base/sort.h"
#include "os/attributes.h"

#include <stdlib.h>
#include <string.h>

/* A resource fork on macOS is an attribute, and may have any size. */
#define MOST_STRINGS (256 * MEGABYTE)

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

struct text listing_attributes(const struct listing *listing, const struct item *item) {
  if ((size_t)item->attributes + item->attributes_size > listing->strings.size) return TEXT("");
  return (struct text){listing->strings.data + item->attributes, item->attributes_size};
}

void listing_set_attributes(struct listing *listing, struct item *item, struct text packed) {
  item->attributes = item->attributes_size = 0;
  if (packed.size == 0) return;
  if (listing->strings.size + packed.size > MOST_STRINGS) {
    item->state = ITEM_TOO_LARGE;
    return;
  }
  item->attributes = (uint32_t)listing->strings.size;
  item->attributes_size = (uint32_t)packed.size;
  buffer_add(&listing->strings, packed);
  buffer_add_byte(&listing->strings, '\0');
}

void listing_read_attributes(struct listing *listing, struct item *item) {
  struct buffer packed = {0};
  attributes_read(listing_string(listing, item->path), &packed);
  listing_set_attributes(listing, item, buffer_text(&packed));
  buffer_free(&packed);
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
  listing_set_attributes(listing, copy, listing_attributes(other, item));
}

struct sort_key {
  struct text path;
  const struct item *item;
};

/* Paths share long beginnings, and musl would compare those a byte at a time. */
static int compare_paths(const void *first, const void *second) {
  struct text a = ((const struct sort_key *)first)->path, b = ((const struct sort_key *)second)->path;
  size_t shorter = a.size < b.size ? a.size : b.size, same = 0;
  while (same + sizeof(uint64_t) <= shorter && memcmp(a.data + same, b.data + same, sizeof(uint64_t)) == 0)
    same += sizeof(uint64_t);
  while (same < shorter && a.data[same] == b.data[same]) same++;
  return (unsigned char)a.data[same] - (unsigned char)b.data[same];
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
  struct sort_key *keys = memory_zeroed(count, sizeof *keys);
  void **order = (void **)memory_zeroed(count, sizeof(void *));
  for (size_t i = 0; i < count; i++) {
    const struct item *item = listing_at(listing, i);
    keys[i] = (struct sort_key){text_of(listing_string(listing, item->path)), item};
    order[i] = &keys[i];
  }
  sort_pointers(order, count, compare_paths);

  struct buffer sorted = {0};
  struct item *items = (struct item *)(void *)buffer_reserve(&sorted, listing->items.size);
  for (size_t i = 0; i < count; i++) {
    const struct item *item = ((const struct sort_key *)order[i])->item;
    if (i > 0 && compare_paths(order[i - 1], order[i]) == 0)
      merge_twins(&items[kept - 1], item);
    else
      items[kept++] = *item;
  }
  buffer_resize(&sorted, kept * sizeof(struct item));
  free((void *)order);
  free(keys);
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
