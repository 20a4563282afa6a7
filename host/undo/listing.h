/* A list of files as they were at one moment, each with where its content is kept or why it is not. A listing is
 * built in memory, sorted by path, and stored as these very bytes. */
#pragma once

#include "base/buffer.h"
#include "os/tree.h"

/* These numbers are stored. */
enum item_state {
  ITEM_COMPLETE, /* the item says it all: a folder, a link, an empty or absent file */
  ITEM_STORED,
  ITEM_IN_GIT,
  ITEM_PENDING, /* its content is yet to be saved */
  /* It could not be saved. For a folder, that is all that lies below it. */
  ITEM_TOO_LARGE,
  ITEM_TOO_MANY,
  ITEM_TOO_SLOW,
  ITEM_NO_SPACE,
  ITEM_UNREADABLE,
  ITEM_CHANGING,
  /* It is not meant to be saved. */
  ITEM_BY_PRODUCT,
  ITEM_EXCLUDED,
  ITEM_SPECIAL,
};

/* In the order of the states, and ending with NULL. */
extern const char *const item_state_names[];

struct item {
  struct file_stamp stamp;
  int64_t saved_at;      /* when the content was read; 0 if the stamp does not vouch for it */
  int64_t data, offset;  /* for ITEM_STORED: the number of the data file, and the place in it */
  uint64_t checksum;     /* for ITEM_STORED: of the content */
  uint32_t path, detail; /* places in `strings`. The detail is a link's target, or the id of a git blob */
  uint32_t attributes, attributes_size; /* in `strings` too, as os/attributes.h packs them */
  uint32_t state;
  uint32_t is_optional; /* nothing is known to be lost if it cannot be saved */
};

/* All zeros is an empty listing. */
struct listing {
  struct buffer items, strings;
};

static inline size_t listing_count(const struct listing *listing) { return listing->items.size / sizeof(struct item); }

/* Valid until an item is added. */
static inline struct item *listing_at(const struct listing *listing, size_t index) {
  return (struct item *)listing->items.data + index;
}

/* Valid until a string is added. A place that is out of range, as in a damaged file, gives "". */
const char *listing_string(const struct listing *listing, uint32_t place);
uint32_t listing_add_string(struct listing *listing, const char *string);

/* Valid until a string is added. */
struct text listing_attributes(const struct listing *listing, const struct item *item);

/* Gives the item extended attributes. It becomes ITEM_TOO_LARGE if the listing cannot hold them. */
void listing_set_attributes(struct listing *listing, struct item *item, struct text packed);

/* The same, with those that its file has now. */
void listing_read_attributes(struct listing *listing, struct item *item);

/* Adds an item with no more than its path, and returns it. */
struct item *listing_add(struct listing *listing, const char *path);

/* Adds a copy of another listing's item. */
void listing_add_copy(struct listing *listing, const struct listing *other, const struct item *item);

/* Sorts by path, and keeps one item for each. */
void listing_sort(struct listing *listing);

/* Looks in a sorted listing. `next` is where the search starts and goes on, which makes a series in order quick. */
struct item *listing_find(const struct listing *listing, const char *path, size_t *next);

/* Whether restoring either would give the same. */
bool listing_equal(const struct listing *a, const struct listing *b);

/* Whether the file is still as the item saw it. What lies below a folder plays no part. */
bool item_is_current(const struct item *item, const struct file_stamp *now);

void listing_free(struct listing *listing);
