/* Moving bytes between open files, and the private files that hold them. A failure leaves its cause in errno. */
#pragma once

#include "base/text.h"
#include "os/clock.h"

/* Each returns a descriptor, or -1. None follows a link at the end of the path, or waits for a FIFO. */
int content_open(const char *path);
int content_open_to_update(const char *path);

/* Makes a file that only the user can read. `content_create` empties one that exists. */
int content_create(const char *path);
int content_open_or_create(const char *path);

/* False if written bytes turn out not to have reached the file. */
bool content_close(int fd);

/* Has the file or folder reach the disk before anything that is written later. */
bool content_flush(int fd);

/* Each does all of its `size` or fails. A file that ends too soon gives ENODATA. */
bool content_read_at(int fd, int64_t offset, void *bytes, size_t size);
bool content_write_at(int fd, int64_t offset, const void *bytes, size_t size);

/* Fills the empty file `to` with a part of `from`, sharing blocks where the file system can. Gives ETIMEDOUT past the
 * deadline. */
bool content_copy(int from, int64_t offset, int64_t size, int to, microseconds deadline);

/* Whether the last failure was a full disk or quota. */
bool content_disk_was_full(void);

/* Maps a file that is not empty, and that nobody will shorten. */
bool content_map(const char *path, struct text *bytes);
void content_unmap(struct text bytes);

bool content_rename(const char *from, const char *to);
bool content_remove(const char *path);

/* Makes the folder and those above it, and lets only the user into it. */
bool content_make_private_folder(const char *path);
