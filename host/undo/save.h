/* Gives the pending items of a sorted listing their content: from an earlier record where the file has not changed, and
 * otherwise by a copy. Nothing is ever hard-linked, as a link would follow a later write to the file. */
#pragma once

#include "undo/archive.h"

struct save_limits {
  bool of_optional;  /* which of the pending items are meant */
  int64_t largest;   /* for one file */
  int64_t most;      /* for all of those items together */
  bool may_evict;    /* otherwise the cap is passed until the store is closed */
  bool is_pretended; /* finds out what could be copied, for a store that will be thrown away */
  microseconds deadline;
};

void save_reuse(const struct archive *archive, struct listing *listing, const struct listing *earlier, bool trusts_git,
                microseconds deadline);

/* Notes that git has the very bytes of a pending item. */
void save_leave_to_git(struct listing *listing, struct item *item, const char *blob);

/* Copies the small files first. Each item that is meant ends up stored, or with the reason why it is not. */
void save_copy(struct archive *archive, struct listing *listing, const struct save_limits *limits);

/* Drops old records if `wanted` more bytes would pass the cap. Returns how many fit under it. */
int64_t save_make_room(struct archive *archive, const struct listing *in_use, int64_t wanted);
