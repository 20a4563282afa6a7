/* Regular files. Each function returns NULL, or why it failed; errno is then ENOENT only for a missing file. */
#pragma once

#include "base/buffer.h"
#include "os/clock.h"

enum entry_type { ENTRY_MISSING, ENTRY_FOLDER, ENTRY_LINK, ENTRY_FILE, ENTRY_OTHER };

/* Permission bits, such as 0644. */
typedef unsigned file_mode;

struct file_info {
  enum entry_type type;
  file_mode mode;
  int64_t size;
  int64_t modified; /* in seconds, as `time` counts them */
  uint64_t device, inode, links;
  uint32_t owner, group;
};

/* While this is on, a symbolic link anywhere in a path makes these functions fail. */
void file_forbid_links(bool forbid);

const char *file_status(const char *path, struct file_info *info);

/* The same, of a link itself and not of its target. */
const char *file_entry_status(const char *path, struct file_info *info);

/* Whether the path leads to anything. It follows links even where they are forbidden. */
bool file_exists(const char *path);

/* The file to replace when writing to `path`, so that a link stays a link. The caller owns it. */
char *file_target(const char *path);

/* Opens a regular file for reading without ever blocking: FIFOs, devices and folders are refused. */
const char *file_open(const char *path, int *fd);

/* Appends the file to `out`, unless it holds more than `limit` bytes. */
const char *file_read(const char *path, size_t limit, struct buffer *out);

/* Appends up to `count` bytes from `offset` on. */
const char *file_read_part(int fd, int64_t offset, size_t count, struct buffer *out);

/* Writes all of `text` to any descriptor. */
const char *file_write_all(int fd, struct text text);

/* Adds `text` to a file that is open for appending. If only a part fits, as on a full disk, none of it stays. */
const char *file_append(int fd, struct text text);

/* Replaces the file in one step. It keeps its mode, or gets `mode` if it is new. */
const char *file_replace(const char *path, struct text text, file_mode mode);

/* The same through a `draft` of the caller's choice in the same folder, which nobody else may be using. */
const char *file_replace_through(const char *path, const char *draft, struct text text, file_mode mode);

/* Replaces the file by a copy of the open file `from`. A new file gets the mode of that, and its owner may write it. */
const char *file_replace_with_copy(const char *path, int from, microseconds deadline);

/* Opens `path` for appending, and makes it and its folders as needed. */
const char *file_open_to_append(const char *path, file_mode mode, int *fd, struct file_info *info);

/* Appends `text` to such a file, and reads up to `count` of the bytes that stand before it. Of two processes that do
 * this at once, exactly one reads the other's text. */
const char *file_append_and_read_earlier(const char *path, file_mode mode, struct text text, size_t count,
                                         struct buffer *out);

/* Sets the time at which the file was last changed to now. */
void file_touch(const char *path);

/* Gives `to` the owner and group of `from`. Neither is followed if it is a link. */
const char *file_copy_owner(const char *from, const char *to);

/* Makes the folders above `path`. Those who may read a file of `mode` may enter them. */
const char *file_make_parents(const char *path, file_mode mode);

/* Takes the exclusive lock on `fd`. Closing the descriptor, or dying, releases it. */
const char *file_lock(int fd, microseconds deadline);

/* Opens `path` for appending and locks it, even while other holders of the lock replace the file. */
const char *file_open_locked(const char *path, file_mode mode, microseconds deadline, int *fd);
