#include "os/tree.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* The kernel stamps files from a clock that ticks at least every 10 ms. Some file systems keep only every other second.
 */
#define CLOCK_TICK (12 * NANOSECONDS_PER_SECOND / 1000)
#define COARSE_TICK (2 * NANOSECONDS_PER_SECOND)

/* A time after the year 2262 does not fit, and counts as the last that does. */
static int64_t nanoseconds_of(struct timespec time) {
  int64_t most = INT64_MAX / NANOSECONDS_PER_SECOND - 1;
  int64_t seconds = time.tv_sec > most ? most : time.tv_sec;
  if (seconds < -most) seconds = -most;
  return seconds * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

int64_t tree_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return nanoseconds_of(now);
}

static enum file_kind kind_of(mode_t mode) {
  if (S_ISREG(mode)) return FILE_REGULAR;
  if (S_ISDIR(mode)) return FILE_FOLDER;
  return S_ISLNK(mode) ? FILE_LINK : FILE_SPECIAL;
}

static bool fill_stamp(int result, const struct stat *status, struct file_stamp *stamp) {
  *stamp = (struct file_stamp){0};
  if (result != 0) return errno == ENOENT || errno == ENOTDIR;
  stamp->device = (uint64_t)status->st_dev;
  stamp->inode = status->st_ino;
  stamp->size = status->st_size;
  stamp->modified = nanoseconds_of(status->st_mtim);
  stamp->changed = nanoseconds_of(status->st_ctim);
  stamp->owner = status->st_uid;
  stamp->group = status->st_gid;
  stamp->links = (uint32_t)status->st_nlink;
  stamp->kind = (uint16_t)kind_of(status->st_mode);
  stamp->mode = status->st_mode & 07777;
  return true;
}

bool tree_stamp(const char *path, struct file_stamp *stamp) {
  struct stat status;
  return fill_stamp(lstat(path, &status), &status, stamp);
}

bool tree_stamp_open_file(int fd, struct file_stamp *stamp) {
  struct stat status;
  return fill_stamp(fstat(fd, &status), &status, stamp);
}

static bool is_coarse(const struct file_stamp *stamp) { return stamp->changed % NANOSECONDS_PER_SECOND == 0; }

bool tree_is_settled(const struct file_stamp *stamp) {
  int64_t age = tree_now() - stamp->changed;
  return is_coarse(stamp) ? age > COARSE_TICK + CLOCK_TICK : age >= CLOCK_TICK;
}

bool tree_settle(const struct file_stamp *stamp) {
  int64_t age = tree_now() - stamp->changed;
  if (tree_is_settled(stamp)) return true;
  if (is_coarse(stamp) || age < 0) return false;
  struct timespec rest = {0, (long)(CLOCK_TICK - age)};
  return nanosleep(&rest, NULL) == 0;
}

char *tree_link_target(const char *path) {
  char target[PATH_MAX];
  ssize_t size = readlink(path, target, sizeof target);
  if (size < 0 || (size_t)size == sizeof target) return NULL;
  return text_copy((struct text){target, (size_t)size});
}

struct tree_folder *tree_open(const char *path) {
  int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (fd < 0) return NULL;
  DIR *folder = fdopendir(fd);
  if (!folder) close(fd);
  return (struct tree_folder *)folder;
}

const char *tree_next_name(struct tree_folder *folder, bool *failed) {
  for (;;) {
    errno = 0;
    const struct dirent *entry = readdir((DIR *)folder);
    *failed = !entry && errno != 0;
    if (!entry) return NULL;
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
  }
}

bool tree_stamp_in(struct tree_folder *folder, const char *name, struct file_stamp *stamp) {
  struct stat status;
  return fill_stamp(fstatat(dirfd((DIR *)folder), name, &status, AT_SYMLINK_NOFOLLOW), &status, stamp);
}

void tree_close(struct tree_folder *folder) { closedir((DIR *)folder); }

bool tree_disk_space(const char *path, int64_t *available, int64_t *total) {
  struct statvfs disk;
  if (statvfs(path, &disk) != 0 || disk.f_blocks == 0) return false;
  *available = (int64_t)(disk.f_bavail * disk.f_frsize);
  *total = (int64_t)(disk.f_blocks * disk.f_frsize);
  return true;
}
