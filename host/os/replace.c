#include "os/replace.h"

#include "os/attributes.h"
#include "os/content.h"
#include "os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A folder that may be entered but not listed can be passed only where the system has O_PATH. */
#ifdef O_PATH
enum { PASS_FOLDER = O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };
#else
enum { PASS_FOLDER = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };
#endif

static int enter(int folder, const char *name, bool makes) {
  int inner = openat(folder, name, PASS_FOLDER);
  if (inner < 0 && errno == ENOENT && makes && mkdirat(folder, name, 0777) == 0)
    inner = openat(folder, name, PASS_FOLDER);
  content_close(folder);
  return inner;
}

/* Opens the folder that holds `path`, one name at a time. */
static int open_parent(const char *path, bool makes) {
  int folder = open("/", PASS_FOLDER);
  struct text rest = {path, (size_t)(path_name(path) - path)};
  for (struct text name; folder >= 0 && text_split(&rest, '/', &name);) {
    if (name.size == 0) continue;
    char *copy = text_copy(name);
    folder = enter(folder, copy, makes);
    free(copy);
  }
  return folder;
}

static const char *unreachable(void) {
  if (errno == ENOTDIR || errno == ELOOP) return "a folder above it has become a link or a file";
  return strerror(errno);
}

static const char *leave(int folder, bool succeeded) {
  const char *problem = succeeded ? NULL : strerror(errno);
  close(folder);
  return problem;
}

static int start_draft(const char *path) {
  int folder = open_parent(path, true);
  if (folder >= 0) unlinkat(folder, REPLACE_DRAFT, 0);
  return folder;
}

/* Renaming one hard link over another of the same file leaves both, so the draft is removed in any case. */
static const char *finish_draft(int folder, const char *path, bool is_whole) {
  const char *name = path_name(path);
  bool placed = is_whole && renameat(folder, REPLACE_DRAFT, folder, name) == 0;
  if (is_whole && !placed && errno == EISDIR && unlinkat(folder, name, AT_REMOVEDIR) == 0)
    placed = renameat(folder, REPLACE_DRAFT, folder, name) == 0;
  int cause = errno;
  unlinkat(folder, REPLACE_DRAFT, 0);
  errno = cause;
  return leave(folder, placed);
}

static void times_of(const struct file_stamp *stamp, struct timespec times[2]) {
  int64_t seconds = stamp->modified / NANOSECONDS_PER_SECOND, rest = stamp->modified % NANOSECONDS_PER_SECOND;
  times[0] = (struct timespec){.tv_nsec = UTIME_OMIT};
  times[1] = (struct timespec){seconds, rest};
  if (rest < 0) times[1] = (struct timespec){seconds - 1, rest + NANOSECONDS_PER_SECOND};
}

/* A file that cannot have its owner back must not run with the rights of whoever restores it. */
static bool apply_stamp(int fd, const struct file_stamp *stamp, struct text attributes) {
  mode_t mode = stamp->mode;
  if (fchown(fd, stamp->owner, (gid_t)-1) != 0) mode &= ~(mode_t)S_ISUID;
  if (fchown(fd, (uid_t)-1, stamp->group) != 0) mode &= ~(mode_t)S_ISGID;
  struct timespec times[2];
  times_of(stamp, times);
  return attributes_write(fd, attributes) && fchmod(fd, mode) == 0 && futimens(fd, times) == 0;
}

static bool is_taken(int folder, const char *name) {
  struct stat status;
  return fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
}

/* The content is `bytes`, or if `from` is a descriptor, a part of that file. */
static const char *replace_file(const char *path, const struct file_stamp *stamp, struct text attributes,
                                struct text bytes, int from, int64_t offset) {
  int folder = start_draft(path);
  if (folder < 0) return unreachable();
  int fd = openat(folder, REPLACE_DRAFT, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (fd < 0) return leave(folder, false);
  bool is_whole =
      from < 0 ? content_write_at(fd, 0, bytes.data, bytes.size) : content_copy(from, offset, stamp->size, fd, NEVER);
  is_whole = is_whole && apply_stamp(fd, stamp, attributes);
  if (is_whole && is_taken(folder, path_name(path))) is_whole = content_flush(fd);
  is_whole = content_close(fd) && is_whole;
  return finish_draft(folder, path, is_whole);
}

const char *replace_with_bytes(const char *path, const struct file_stamp *stamp, struct text attributes,
                               struct text bytes) {
  return replace_file(path, stamp, attributes, bytes, -1, 0);
}

const char *replace_with_part(const char *path, const struct file_stamp *stamp, struct text attributes, int from,
                              int64_t offset) {
  return replace_file(path, stamp, attributes, TEXT(""), from, offset);
}

const char *replace_with_link(const char *path, const struct file_stamp *stamp, const char *target) {
  int folder = start_draft(path);
  if (folder < 0) return unreachable();
  struct timespec times[2];
  times_of(stamp, times);
  bool is_whole = symlinkat(target, folder, REPLACE_DRAFT) == 0;
  if (is_whole && fchownat(folder, REPLACE_DRAFT, stamp->owner, stamp->group, AT_SYMLINK_NOFOLLOW) != 0)
    is_whole = errno == EPERM || errno == EINVAL; /* only root can give a link away */
  is_whole = is_whole && utimensat(folder, REPLACE_DRAFT, times, AT_SYMLINK_NOFOLLOW) == 0;
  return finish_draft(folder, path, is_whole);
}

const char *replace_with_hard_link(const char *path, const char *existing) {
  int from = open_parent(existing, false);
  if (from < 0) return unreachable();
  int folder = start_draft(path);
  bool linked = folder >= 0 && linkat(from, path_name(existing), folder, REPLACE_DRAFT, 0) == 0;
  content_close(from);
  return folder < 0 ? unreachable() : finish_draft(folder, path, linked);
}

const char *replace_with_folder(const char *path) {
  int folder = open_parent(path, true);
  if (folder < 0) return unreachable();
  const char *name = path_name(path);
  struct stat status;
  if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
    if (S_ISDIR(status.st_mode) && (status.st_mode & S_IRWXU) == S_IRWXU) return leave(folder, true);
    if (S_ISDIR(status.st_mode))
      return leave(folder, fchmodat(folder, name, (status.st_mode & 07777) | S_IRWXU, 0) == 0);
    if (unlinkat(folder, name, 0) != 0) return leave(folder, false);
  }
  return leave(folder, mkdirat(folder, name, S_IRWXU) == 0);
}

const char *replace_finish_folder(const char *path, const struct file_stamp *stamp, struct text attributes) {
  int folder = open_parent(path, false);
  if (folder < 0) return unreachable();
  int fd = openat(folder, path_name(path), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  content_close(folder);
  return fd < 0 ? strerror(errno) : leave(fd, apply_stamp(fd, stamp, attributes));
}

const char *replace_with_nothing(const char *path) {
  int folder = open_parent(path, false);
  if (folder < 0) return errno == ENOENT ? NULL : unreachable();
  const char *name = path_name(path);
  struct stat status;
  if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return leave(folder, errno == ENOENT);
  return leave(folder, unlinkat(folder, name, S_ISDIR(status.st_mode) ? AT_REMOVEDIR : 0) == 0);
}
