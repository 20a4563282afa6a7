#include "os/folder.h"

#include "os/posix.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct folder {
  DIR *listing;
  const struct dirent *entry;
  int error;
};

enum entry_type entry_type_followed(const char *path) {
  struct stat status;
  return stat(path, &status) ? ENTRY_MISSING : posix_file_info(&status).type;
}

enum entry_type entry_type_of(const char *path) {
  struct stat status;
  return lstat(path, &status) ? ENTRY_MISSING : posix_file_info(&status).type;
}

bool entry_is_any_file(const char *path) {
  enum entry_type type = entry_type_followed(path);
  return type == ENTRY_FILE || type == ENTRY_OTHER;
}

static struct folder *folder_of(DIR *listing) {
  if (!listing) return NULL;
  struct folder *folder = memory_zeroed(1, sizeof *folder);
  folder->listing = listing;
  return folder;
}

static struct folder *folder_of_descriptor(int fd) { return fd < 0 ? NULL : folder_of(fdopendir(fd)); }

/* opendir() takes two system calls fewer, but follows links. */
struct folder *folder_open(const char *path) {
  if (!posix_links_are_forbidden()) return folder_of(opendir(path));
  return folder_of_descriptor(posix_open(path, O_RDONLY | O_DIRECTORY, 0));
}

const char *folder_next(struct folder *folder) {
  for (errno = 0; (folder->entry = readdir(folder->listing)); errno = 0) {
    const char *name = folder->entry->d_name;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) return name;
  }
  folder->error = errno;
  return NULL;
}

static struct file_info info_of(const struct folder *folder, const char *name) {
  struct stat status;
  if (fstatat(dirfd(folder->listing), name, &status, AT_SYMLINK_NOFOLLOW)) return (struct file_info){ENTRY_MISSING};
  return posix_file_info(&status);
}

enum entry_type folder_entry_type(const struct folder *folder) {
  switch (folder->entry->d_type) {
  case DT_REG: return ENTRY_FILE;
  case DT_DIR: return ENTRY_FOLDER;
  case DT_LNK: return ENTRY_LINK;
  case DT_UNKNOWN: return info_of(folder, folder->entry->d_name).type;
  default: return ENTRY_OTHER;
  }
}

bool folder_close(struct folder *folder) {
  int error = folder->error;
  closedir(folder->listing);
  free(folder);
  errno = error;
  return !error;
}

bool folder_visit(const char *path, bool (*visit)(const char *name, void *context), void *context) {
  struct folder *folder = folder_open(path);
  if (!folder) return true;
  bool goes_on = true;
  for (const char *name; goes_on && (name = folder_next(folder));) goes_on = visit(name, context);
  folder_close(folder);
  return goes_on;
}

const char *folder_make_temporary(char *path) { return mkdtemp(path) ? NULL : strerror(errno); }

const char *folder_open_to_lock(const char *path, int *fd) {
  *fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  return *fd < 0 ? strerror(errno) : NULL;
}

static bool is_older(const struct folder *folder, const char *name, int64_t time) {
  struct file_info info = info_of(folder, name);
  return info.type != ENTRY_MISSING && info.modified < time;
}

static void remove_if_idle(int parent, const char *name, int64_t time) {
  int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  struct folder *folder = folder_of_descriptor(fd);
  if (!folder) return;
  bool idle = true;
  for (const char *file; idle && (file = folder_next(folder));) idle = is_older(folder, file, time);
  rewinddir(folder->listing);
  for (const char *file; idle && (file = folder_next(folder));) unlinkat(fd, file, 0);
  folder_close(folder);
  if (idle) unlinkat(parent, name, AT_REMOVEDIR);
}

void folder_remove_idle_children(const char *path, int64_t time) {
  struct folder *folder = folder_open(path);
  if (!folder) return;
  for (const char *name; (name = folder_next(folder));)
    if (name[0] != '.' && is_older(folder, name, time)) remove_if_idle(dirfd(folder->listing), name, time);
  folder_close(folder);
}
