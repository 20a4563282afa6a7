#include "os/file.h"

#include "os/content.h"
#include "os/path.h"
#include "os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static bool links_forbidden;

void file_forbid_links(bool forbid) { links_forbidden = forbid; }

bool posix_links_are_forbidden(void) { return links_forbidden; }

int posix_open(const char *path, int flags, mode_t mode) {
  flags |= O_CLOEXEC | O_NONBLOCK | O_NOCTTY;
  return links_forbidden ? platform_open_without_links(path, flags, mode) : open(path, flags, mode);
}

/* A path as the *at() calls take it. Where links are forbidden, its folder is held open so that none can be put in. */
struct anchored_path {
  int folder;
  const char *name;
};

static struct anchored_path anchor(const char *path) {
  if (!links_forbidden) return (struct anchored_path){AT_FDCWD, path};
  char *parent = path_parent(path);
  struct anchored_path at = {posix_open(parent, O_RDONLY | O_DIRECTORY, 0), path_name(path)[0] ? path_name(path) : "."};
  free(parent);
  return at;
}

/* Passes on the result of a call on the anchored path, or the failure to open its folder. */
#define AT(at, call) release(at, (at).folder == -1 ? -1 : (call))

static int release(struct anchored_path at, int result) {
  int error = errno;
  if (at.folder >= 0) close(at.folder);
  errno = error;
  return result;
}

static const char *refuse(int error, const char *cause) {
  errno = error;
  return cause;
}

static const char *irregular(mode_t mode) {
  if (S_ISREG(mode)) return NULL;
  return refuse(EINVAL, S_ISDIR(mode)    ? "is a directory, not a regular file"
                        : S_ISFIFO(mode) ? "is a FIFO, not a regular file"
                        : S_ISSOCK(mode) ? "is a socket, not a regular file"
                                         : "is a device, not a regular file");
}

static enum entry_type type_of(mode_t mode) {
  if (S_ISREG(mode)) return ENTRY_FILE;
  if (S_ISDIR(mode)) return ENTRY_FOLDER;
  return S_ISLNK(mode) ? ENTRY_LINK : ENTRY_OTHER;
}

struct file_info posix_file_info(const struct stat *status) {
  return (struct file_info){
      .type = type_of(status->st_mode),
      .mode = status->st_mode & 07777,
      .size = status->st_size,
      .modified = status->st_mtime,
      .device = (uint64_t)status->st_dev,
      .inode = status->st_ino,
      .links = status->st_nlink,
      .owner = status->st_uid,
      .group = status->st_gid,
  };
}

static const char *open_regular(const char *path, int flags, file_mode mode, int *fd, struct stat *status) {
  *fd = posix_open(path, flags, (mode_t)mode);
  if (*fd < 0) return errno == ENXIO ? "is a FIFO or socket, not a regular file" : strerror(errno);
  const char *problem = fstat(*fd, status) ? strerror(errno) : irregular(status->st_mode);
  if (problem) {
    close(*fd);
    *fd = -1;
  }
  return problem;
}

const char *file_open(const char *path, int *fd) {
  struct stat status;
  return open_regular(path, O_RDONLY, 0, fd, &status);
}

static int status_of(const char *path, struct stat *status) {
  struct anchored_path at = anchor(path);
  return AT(at, fstatat(at.folder, at.name, status, links_forbidden ? AT_SYMLINK_NOFOLLOW : 0));
}

const char *file_status(const char *path, struct file_info *info) {
  struct stat status = {0};
  bool failed = status_of(path, &status);
  *info = failed ? (struct file_info){ENTRY_MISSING} : posix_file_info(&status);
  return failed ? strerror(errno) : NULL;
}

const char *file_entry_status(const char *path, struct file_info *info) {
  struct stat status;
  bool failed = lstat(path, &status);
  *info = failed ? (struct file_info){ENTRY_MISSING} : posix_file_info(&status);
  return failed ? strerror(errno) : NULL;
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

void file_touch(const char *path) { utimensat(AT_FDCWD, path, NULL, 0); }

const char *file_copy_owner(const char *from, const char *to) {
  struct stat status;
  return lstat(from, &status) || lchown(to, status.st_uid, status.st_gid) ? strerror(errno) : NULL;
}

char *file_target(const char *path) { return links_forbidden ? text_copy(text_of(path)) : path_real(path); }

const char *file_read_part(int fd, int64_t offset, size_t count, struct buffer *out) {
  if (!buffer_try_reserve(out, count)) return refuse(ENOMEM, "does not fit in memory");
  while (count) {
    ssize_t got = pread(fd, out->data + out->size, count, offset);
    if (got == 0) break;
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) return strerror(errno);
    buffer_resize(out, out->size + (size_t)got);
    offset += got;
    count -= (size_t)got;
  }
  return NULL;
}

/* The size is only a hint: a file may grow meanwhile, and those under /proc claim to be empty. */
static const char *read_to_end(int fd, size_t expected, size_t limit, struct buffer *out) {
  size_t start = out->size, have = 0;
  for (size_t wanted = expected + 1; expected <= limit && have <= limit; wanted = have + 4096) {
    const char *problem = file_read_part(fd, (off_t)have, wanted, out);
    size_t got = out->size - start - have;
    have += got;
    if (problem || (got < wanted && have <= limit)) return problem;
  }
  static char too_large[64];
  snprintf(too_large, sizeof too_large, "is too large: the limit is %zu bytes", limit);
  return refuse(EFBIG, too_large);
}

const char *file_read(const char *path, size_t limit, struct buffer *out) {
  int fd;
  struct stat status = {0};
  const char *problem = open_regular(path, O_RDONLY, 0, &fd, &status);
  if (problem) return problem;
  problem = read_to_end(fd, (size_t)status.st_size, limit, out);
  close(fd);
  return problem;
}

/* Leaves in `rest` what could not be written. */
static const char *write_rest(int fd, struct text *rest) {
  while (rest->size) {
    ssize_t written = write(fd, rest->data, rest->size);
    if (written < 0 && errno != EINTR) return strerror(errno);
    if (written > 0) *rest = text_after(*rest, (size_t)written);
  }
  return NULL;
}

const char *file_write_all(int fd, struct text text) { return write_rest(fd, &text); }

/* Cuts off the `count` bytes at `start`, unless another process has appended since: its text would go too. */
static void take_back(int fd, off_t start, size_t count) {
  struct stat status;
  if (fstat(fd, &status) || status.st_size != start + (off_t)count) return;
  while (ftruncate(fd, start) && errno == EINTR) continue;
}

const char *file_append(int fd, struct text text) {
  ssize_t written = write(fd, text.data, text.size);
  if (written < 0) return strerror(errno);
  struct text rest = text_after(text, (size_t)written);
  if (!rest.size) return NULL;
  off_t start = lseek(fd, 0, SEEK_CUR) - written;
  const char *problem = write_rest(fd, &rest);
  if (problem) take_back(fd, start, text.size - rest.size);
  return problem;
}

static int make_folder(const char *path, file_mode mode) {
  struct anchored_path at = anchor(path);
  return AT(at, mkdirat(at.folder, at.name, (mode_t)mode));
}

static void remove_file(const char *path) {
  struct anchored_path at = anchor(path);
  AT(at, unlinkat(at.folder, at.name, 0));
}

static int rename_within_folder(const char *from, const char *to) {
  struct anchored_path at = anchor(to);
  return AT(at, renameat(at.folder, links_forbidden ? path_name(from) : from, at.folder, at.name));
}

const char *file_make_parents(const char *path, file_mode mode) {
  char *parent = path_parent(path);
  file_mode folder_mode = mode | (mode & 0444) >> 2;
  int failed = make_folder(parent, folder_mode);
  if (failed && errno == ENOENT && strlen(parent) < strlen(path) && !file_make_parents(parent, mode))
    failed = make_folder(parent, folder_mode);
  const char *problem = failed && errno != EEXIST ? strerror(errno) : NULL;
  free(parent);
  return problem;
}

static const char *create(const char *path, int flags, file_mode mode, int *fd, struct stat *status) {
  const char *problem = open_regular(path, flags | O_CREAT, mode, fd, status);
  if (!problem || errno != ENOENT) return problem;
  problem = file_make_parents(path, mode);
  return problem ? problem : open_regular(path, flags | O_CREAT, mode, fd, status);
}

const char *file_open_to_append(const char *path, file_mode mode, int *fd, struct file_info *info) {
  struct stat status = {0};
  const char *problem = create(path, O_WRONLY | O_APPEND, mode, fd, &status);
  *info = posix_file_info(&status);
  return problem;
}

static const char *read_before(int fd, off_t end, size_t count, struct buffer *out) {
  off_t start = end > (off_t)count ? end - (off_t)count : 0;
  return end > start ? file_read_part(fd, start, (size_t)(end - start), out) : NULL;
}

const char *file_append_and_read_earlier(const char *path, file_mode mode, struct text text, size_t count,
                                         struct buffer *out) {
  int fd;
  struct stat status;
  const char *problem = create(path, O_RDWR | O_APPEND, mode, &fd, &status);
  if (problem) return problem;
  problem = file_append(fd, text);
  if (!problem) problem = read_before(fd, lseek(fd, 0, SEEK_CUR) - (off_t)text.size, count, out);
  close(fd);
  return problem;
}

/* Only root can give a file away, and others can still keep its group. The mode comes last, as a new owner resets it.
 */
static const char *copy_owner_and_mode(int fd, const struct stat *new, const struct stat *old) {
  bool differs = new->st_uid != old->st_uid || new->st_gid != old->st_gid;
  bool failed = differs && fchown(fd, old->st_uid, old->st_gid) && fchown(fd, (uid_t)-1, old->st_gid);
  if (failed && errno != EPERM && errno != EINVAL) return strerror(errno);
  return fchmod(fd, old->st_mode & 07777) ? strerror(errno) : NULL;
}

/* What a new file is to hold: `text`, or if `is_copy`, the first `size` bytes of the open file `from`. */
struct new_content {
  struct text text;
  bool is_copy;
  int from;
  int64_t size;
  microseconds deadline;
};

static const char *fill(int fd, const struct new_content *content) {
  if (!content->is_copy) return file_write_all(fd, content->text);
  return content_copy(content->from, 0, content->size, fd, content->deadline) ? NULL : strerror(errno);
}

/* `old` is the file that this one is to replace, or NULL. */
static const char *write_new(const char *path, const struct new_content *content, file_mode mode,
                             const struct stat *old) {
  int fd;
  struct stat status = {0};
  const char *problem = create(path, O_WRONLY | O_EXCL, old ? old->st_mode & 07777 : mode, &fd, &status);
  if (problem) return problem;
  if (old) problem = copy_owner_and_mode(fd, &status, old);
  if (!problem) problem = fill(fd, content);
  return close(fd) && !problem ? strerror(errno) : problem;
}

static const char *replace_through(const char *path, const char *draft, const struct new_content *content,
                                   file_mode mode) {
  struct stat old = {0};
  bool existed = !status_of(path, &old);
  if (!existed && errno != ENOENT) return strerror(errno);
  if (existed && irregular(old.st_mode)) return irregular(old.st_mode);
  remove_file(draft);
  const char *problem = write_new(draft, content, mode, existed ? &old : NULL);
  if (!problem && rename_within_folder(draft, path)) problem = strerror(errno);
  if (problem) remove_file(draft);
  return problem;
}

static const char *replace(const char *path, const struct new_content *content, file_mode mode) {
  char *parent = path_parent(path);
  char *draft = string_format("%s/.luahook-%ld-%llx", parent, (long)getpid(), (long long)clock_now());
  const char *problem = replace_through(path, draft, content, mode);
  free(draft);
  free(parent);
  return problem;
}

const char *file_replace_through(const char *path, const char *draft, struct text text, file_mode mode) {
  return replace_through(path, draft, &(struct new_content){.text = text}, mode);
}

const char *file_replace(const char *path, struct text text, file_mode mode) {
  return replace(path, &(struct new_content){.text = text}, mode);
}

const char *file_replace_with_copy(const char *path, int from, microseconds deadline) {
  struct stat status;
  if (fstat(from, &status)) return strerror(errno);
  struct new_content content = {.is_copy = true, .from = from, .size = status.st_size, .deadline = deadline};
  return replace(path, &content, (status.st_mode & 0777) | S_IWUSR);
}

const char *file_lock(int fd, microseconds deadline) {
  for (useconds_t pause = 100; flock(fd, LOCK_EX | LOCK_NB); pause += pause < 5000 ? pause : 0) {
    if (errno != EWOULDBLOCK) return strerror(errno);
    if (clock_now() >= deadline) return refuse(ETIMEDOUT, "timeout");
    usleep(pause);
  }
  return NULL;
}

/* The lock is on the file itself, so whoever waited for it while the file was replaced must start again. */
const char *file_open_locked(const char *path, file_mode mode, microseconds deadline, int *fd) {
  for (;;) {
    struct file_info opened, named;
    const char *problem = file_open_to_append(path, mode, fd, &opened);
    if (problem) return problem;
    problem = file_lock(*fd, deadline);
    if (!problem && !file_status(path, &named) && named.inode == opened.inode) return NULL;
    close(*fd);
    if (problem) return problem;
  }
}
