#include "directory/renames.h"

#include "directory/storage.h"
#include "os/file.h"
#include "os/path.h"
#include "os/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *renames_storage_for(const char *parent, const char *folder, const char *suffix) {
  return string_format("%s/%016llx%s", parent, (unsigned long long)text_hash(text_of(folder)), suffix);
}

static char *note_path(const char *parent, const struct file_identity *identity, const char *suffix) {
  struct text bytes = {(const char *)identity, sizeof *identity};
  return string_format("%s/.path-%016llx%s", parent, (unsigned long long)text_hash(bytes), suffix);
}

/* A folder that is mounted in two places has two paths, and has not been renamed. */
static bool is_still_at(const char *path, const struct file_identity *identity) {
  struct file_identity there;
  return platform_identify(path, &there) && memcmp(&there, identity, sizeof there) == 0;
}

/* The rename fails, and so loses nothing, where something is stored under the new path already. */
static void move_storage(const char *parent, const char *former, const char *suffix, const char *storage) {
  char *former_storage = renames_storage_for(parent, former, suffix);
  rename(former_storage, storage);
  free(former_storage);
}

char *renames_follow(const char *parent, const char *folder, const char *suffix) {
  char *storage = renames_storage_for(parent, folder, suffix);
  struct file_identity identity;
  if (!platform_identify(folder, &identity)) return storage;
  char *note = note_path(parent, &identity, suffix);
  struct buffer former = {0};
  bool was_noted = !file_read(note, PATH_SIZE_LIMIT, &former) && former.size;
  bool has_moved = was_noted && strcmp(former.data, folder) != 0 && !is_still_at(former.data, &identity);
  if (has_moved) move_storage(parent, former.data, suffix, storage);
  /* If the note cannot be written, only a later rename goes unnoticed. */
  if ((has_moved || !was_noted) && file_exists(storage)) file_replace(note, text_of(folder), STORAGE_MODE);
  buffer_free(&former);
  free(note);
  return storage;
}
