/* The checksums by which undo notices that something in its store is damaged, as after a power cut. */
#pragma once

#include "base/text.h"
#include "os/clock.h"

/* Adds `bytes` to a checksum, which starts at 0. The result depends on where the pieces were cut. */
uint64_t checksum_add(uint64_t checksum, struct text bytes);

/* A file is cut into pieces of this size, so for one that is no larger, one `checksum_add` gives the same. */
#define CHECKSUM_PIECE ((int64_t)128 << 10)

/* Reads a part of a file. False leaves the cause in errno, which is ETIMEDOUT past the deadline. */
bool checksum_of_part(int fd, int64_t offset, int64_t size, microseconds deadline, uint64_t *checksum);
