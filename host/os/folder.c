#include "os/folder.h"

#include "os/file.h"

#include <string.h>

static enum entry_type type_from(int result, const struct stat *status) {
  if (result != 0) return ENTRY_MISSING;
  if (S_ISDIR(status->st_mode)) return ENTRY_FOLDER;
  return S_ISLNK(status->st_mode) ? ENTRY_LINK : ENTRY_FILE;
}

enum entry_type entry_type_followed(const char *path) {
  struct stat status;
  return type_from(stat(path, &status), &status);
}

enum entry_type entry_type_of(const char *path) {
  struct stat status;
  return type_from(lstat(path, &status), &status);
}

bool folder_visit(const char *path, bool (*visit)(const char *name, void *context), void *context) {
  DIR *folder = file_open_folder(path);
  if (!folder) return true;
  bool goes_on = true;
  for (const struct dirent *entry; goes_on && (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) goes_on = visit(entry->d_name, context);
  closedir(folder);
  return goes_on;
}
