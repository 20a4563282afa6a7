/* Joins texts within the client's limit of 10,000 UTF-16 units, past which it would show only the first 2,000. */
#pragma once

#include "directory/storage.h"

struct budget {
  struct buffer *pieces;
  size_t count;
};

/* A new, empty piece to write into. */
struct buffer *budget_add(struct budget *budget);

/* Joins the pieces by line breaks. Where they do not fit, each gets a fair share, and each cut names a file with the
 * whole text. */
void budget_join(struct budget *budget, const struct directory *directory, const struct call *call, struct buffer *out);
