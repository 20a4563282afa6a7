/* Files built into the binary: the modules of lua/ as bytecode, and text that management commands lay down. */
#pragma once

#include <stddef.h>

struct embedded {
  const char *path; /* from the top of the source tree */
  const unsigned char *data;
  size_t size;
};

/* Ends with a NULL path. */
extern const struct embedded embedded_files[];
