/* Reading trees of files exactly as they are. No function here follows a link at the end of a path. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define NANOSECONDS_PER_SECOND ((int64_t)1000000000)

enum file_kind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_LINK, FILE_SPECIAL };

/* What the system says of a file. It has no padding, so it can be stored and compared as bytes. */
struct file_stamp {
  uint64_t device, inode;
  int64_t size;
  int64_t modified, changed; /* nanoseconds since 1970; only the system can set `changed` */
  uint32_t owner, group, links;
  uint16_t kind, mode;
};

/* The time of day, in the unit of a stamp. */
int64_t tree_now(void);

/* False if the file cannot be looked at. A missing one is FILE_ABSENT. */
bool tree_stamp(const char *path, struct file_stamp *stamp);
bool tree_stamp_open_file(int fd, struct file_stamp *stamp);

/* Whether any further write is sure to change the file's stamp. */
bool tree_is_settled(const struct file_stamp *stamp);

/* Waits, for a few milliseconds at most, until that is so. False where the file system's clock is too coarse. */
bool tree_settle(const struct file_stamp *stamp);

/* What a link holds, which the caller owns, or NULL. */
char *tree_link_target(const char *path);

struct tree_folder;

/* NULL if the folder cannot be read. */
struct tree_folder *tree_open(const char *path);

/* The next name but `.` and `..`, valid until the next call. At the end it is NULL, and `failed` says why. */
const char *tree_next_name(struct tree_folder *folder, bool *failed);
bool tree_stamp_in(struct tree_folder *folder, const char *name, struct file_stamp *stamp);
void tree_close(struct tree_folder *folder);

/* The bytes that may still be written to the disk that holds `path`, and its whole size. */
bool tree_disk_space(const char *path, int64_t *available, int64_t *total);
