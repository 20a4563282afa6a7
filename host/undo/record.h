/* One file of the store's `records/`: a header, a listing and a note. It appears whole, by a rename. Afterwards only
 * single fields of its header change. */
#pragma once

#include "undo/listing.h"

enum record_mark {
  MARK_CALL,    /* it was saved before a tool call */
  MARK_RAN,     /* the client has reported that the call ran */
  MARK_UNDONE,  /* it has been put back */
  MARK_MISSED,  /* a later prompt could not replace this checkpoint */
  MARK_DAMAGED, /* some of its data is gone or cut short, so no later record may build on it */
  MARK_COUNT
};

/* In the order of the marks, and ending with NULL. */
extern const char *const record_mark_names[];

struct record_header {
  int64_t id, time;
  uint8_t marks[8];
  uint64_t items_size, strings_size, note_size;
  uint64_t checksum; /* of all that follows the header */
};

struct record {
  struct record_header header;
  struct listing listing; /* read-only once it is stored */
  struct text note;       /* what it is about, which only Lua reads */
  struct text mapping;
};

/* False if the file is missing, or does not have the shape of a record. */
bool record_open(struct record *record, const char *path);
void record_close(struct record *record);

/* Reads all of a stored record, and compares it with its checksum. */
bool record_is_whole(const struct record *record);

int64_t record_size(const struct record *record);

/* Writes the record to `draft`, and then renames it. A failure leaves its cause in errno. */
bool record_write(const struct record *record, const char *draft, const char *path);

bool record_set_mark(const char *path, enum record_mark mark);

/* Gives a stored record the id, time and marks of `header`. */
bool record_renew(const char *path, const struct record_header *header);
