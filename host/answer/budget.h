/* Joins texts within the client's limit of 10,000 UTF-16 units, past which it would show only the first 2,000. */
#pragma once

#include "directory/storage.h"

struct budget_piece {
  struct buffer text;
  bool may_be_saved;
};

struct budget {
  struct budget_piece *pieces;
  size_t count;
};

/* A new, empty piece to write into. */
struct buffer *budget_add(struct budget *budget);

/* The same for a pack, which must not be able to fill the disk: what is cut from this piece is lost. */
struct buffer *budget_add_unsaved(struct budget *budget);

/* Joins the pieces by line breaks. Where they do not fit, each gets a fair share, and each cut names a file with the
 * whole text. */
void budget_join(struct budget *budget, const struct directory *directory, const struct call *call, struct buffer *out);
