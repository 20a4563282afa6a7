/* Files built into the binary: the modules of lua/ as bytecode, and text that management commands lay down. */
#pragma once

#include <stddef.h>
#include <string.h>

struct embedded {
  const char *path; /* from the top of the source tree */
  const unsigned char *data;
  size_t size;
};

/* Ends with a NULL path. */
extern const struct embedded embedded_files[];

/* The file with this path, or NULL. */
static inline const struct embedded *embedded_find(const char *path) {
  for (const struct embedded *file = embedded_files; file->path; file++)
    if (strcmp(file->path, path) == 0) return file;
  return NULL;
}
