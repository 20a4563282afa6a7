#include "os/content.h"

#include "base/memory.h"
#include "os/file.h"
#include "os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PRIVATE_FILE = 0600, PRIVATE_FOLDER = 0700 };

/* How much is copied between two looks at the clock. */
#define STEP (8 * MEGABYTE)

/* musl's open() takes a second system call for O_CLOEXEC, and its openat() does not. */
static int open_file(const char *path, int flags) {
  return openat(AT_FDCWD, path, flags | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, PRIVATE_FILE);
}

int content_open(const char *path) { return open_file(path, O_RDONLY); }
int content_open_to_update(const char *path) { return open_file(path, O_RDWR); }
int content_create(const char *path) { return open_file(path, O_WRONLY | O_CREAT | O_TRUNC); }
int content_open_or_create(const char *path) { return open_file(path, O_RDWR | O_CREAT); }

bool content_close(int fd) {
  int earlier = errno;
  if (close(fd) != 0) return false;
  errno = earlier;
  return true;
}

/* On macOS, fsync() leaves the order to the drive. EINVAL is from a file system that has nothing to flush. */
bool content_flush(int fd) {
#ifdef F_BARRIERFSYNC
  if (fcntl(fd, F_BARRIERFSYNC) == 0) return true;
#endif
  return fsync(fd) == 0 || errno == EINVAL;
}

bool content_read_at(int fd, int64_t offset, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t got = pread(fd, (char *)bytes + done, size - done, offset + (off_t)done);
    if (got == 0) errno = ENODATA;
    if (got <= 0 && errno != EINTR) return false;
    if (got > 0) done += (size_t)got;
  }
  return true;
}

bool content_write_at(int fd, int64_t offset, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t written = pwrite(fd, (const char *)bytes + done, size - done, offset + (off_t)done);
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) done += (size_t)written;
  }
  return true;
}

/* Returns how many bytes it copied, or -1. The kernel declines between some file systems, and then they pass through
 * here. */
static ssize_t copy_step(int from, off_t from_offset, int to, off_t to_offset, size_t size) {
  ssize_t copied = platform_copy_range(from, from_offset, to, to_offset, size);
  if (copied > 0) return copied;
  char bytes[1 << 16];
  if (size > sizeof bytes) size = sizeof bytes;
  if (!content_read_at(from, from_offset, bytes, size)) return -1;
  return content_write_at(to, to_offset, bytes, size) ? (ssize_t)size : -1;
}

bool content_copy(int from, int64_t offset, int64_t size, int to, microseconds deadline) {
  for (int64_t done = 0; done < size;) {
    if (clock_now() >= deadline) {
      errno = ETIMEDOUT;
      return false;
    }
    size_t left = (size_t)(size - done);
    ssize_t copied = copy_step(from, offset + done, to, done, left < STEP ? left : STEP);
    if (copied < 0) return false;
    done += copied;
  }
  return true;
}

bool content_disk_was_full(void) { return errno == ENOSPC || errno == EDQUOT || errno == EFBIG; }

bool content_map(const char *path, struct text *bytes) {
  int fd = content_open(path);
  if (fd < 0) return false;
  struct stat status;
  void *start = MAP_FAILED;
  if (fstat(fd, &status) == 0) start = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
  content_close(fd);
  if (start == MAP_FAILED) return false;
  *bytes = (struct text){start, (size_t)status.st_size};
  return true;
}

void content_unmap(struct text bytes) { munmap((void *)bytes.data, bytes.size); }

bool content_rename(const char *from, const char *to) { return rename(from, to) == 0; }

bool content_remove(const char *path) { return unlink(path) == 0; }

bool content_make_private_folder(const char *path) {
  if (file_make_parents(path, PRIVATE_FILE)) return false;
  if (mkdir(path, PRIVATE_FOLDER) != 0 && errno != EEXIST) return false;
  return chmod(path, PRIVATE_FOLDER) == 0;
}
