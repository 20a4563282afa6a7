#include "os/posix.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

bool posix_visit_descriptors(const char *folder, void (*visit)(int fd, void *context), void *context) {
  DIR *listing = opendir(folder);
  if (!listing) return false;
  for (const struct dirent *entry; (entry = readdir(listing));) {
    int fd = (int)strtol(entry->d_name, NULL, 10);
    if (fd > STDERR_FILENO && fd != dirfd(listing)) visit(fd, context);
  }
  closedir(listing);
  return true;
}

void posix_close_each_from(int first) {
  for (int fd = first, end = getdtablesize(); fd < end; fd++) close(fd);
}
