/* Files built into the binary. Each table is sorted by `path`, so finding one does not depend on how many there are. */
#pragma once

#include "base/text.h"

struct embedded {
  const char *path;
  const unsigned char *data;
  size_t size;
};

struct embedded_table {
  const struct embedded *files;
  size_t count;
};

/* By their path from the top of the source tree: Lua as bytecode, and text that management commands lay down. */
extern const struct embedded_table embedded_files;

/* The descriptions of programs as JSON, by each name of the program. */
extern const struct embedded_table embedded_descriptions;

/* NULL where there is none. */
const struct embedded *embedded_find(const struct embedded_table *table, struct text path);

/* The part of the table whose paths start with `prefix`. */
struct embedded_table embedded_below(const struct embedded_table *table, const char *prefix);

struct text embedded_text(const struct embedded *file);
