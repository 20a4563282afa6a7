#include "undo/restore.h"

#include "os/attributes.h"
#include "os/content.h"
#include "os/replace.h"

#include <stdlib.h>
#include <string.h>

const char *const difference_names[] = {"same", "time", "mode", "content", "missing", "perhaps"};

/* `data` is -1 where the content is the version's blob. */
static bool has_same_bytes(int fd, int data, const struct version *version) {
  char found[1 << 15], saved[sizeof found];
  for (int64_t done = 0; done < version->item.stamp.size; done += (int64_t)sizeof found) {
    size_t left = (size_t)(version->item.stamp.size - done), size = left < sizeof found ? left : sizeof found;
    if (!content_read_at(fd, done, found, size)) return false;
    if (data >= 0 && !content_read_at(data, version->item.offset + done, saved, size)) return false;
    if (memcmp(found, data >= 0 ? saved : version->blob.data + done, size) != 0) return false;
  }
  return true;
}

static bool has_whole_blob(const struct version *version) {
  return version->item.state == ITEM_IN_GIT && (int64_t)version->blob.size == version->item.stamp.size;
}

static bool has_same_content(const struct archive *archive, const struct version *version) {
  if (version->item.stamp.size == 0) return true;
  int fd = content_open(version->path);
  int data = version->item.state == ITEM_STORED ? archive_open_data(archive, &version->item) : -1;
  bool is_same = fd >= 0 && (data >= 0 || has_whole_blob(version)) && has_same_bytes(fd, data, version);
  if (fd >= 0) content_close(fd);
  if (data >= 0) content_close(data);
  return is_same;
}

static bool has_same_target(const struct version *version) {
  char *target = tree_link_target(version->path);
  bool is_same = target && strcmp(target, version->target) == 0;
  free(target);
  return is_same;
}

enum difference restore_compare(const struct archive *archive, const struct version *version) {
  const struct file_stamp *saved = &version->item.stamp;
  struct file_stamp now;
  if (!tree_stamp(version->path, &now)) return DIFFERS_IN_CONTENT;
  if (now.kind != saved->kind) return now.kind == FILE_ABSENT ? DIFFERS_MISSING : DIFFERS_IN_CONTENT;
  if (version->item.state >= ITEM_PENDING) /* with no content, only the stamp can tell */
    return item_is_current(&version->item, &now) ? DIFFERS_NOT : DIFFERS_IN_CONTENT;
  if (now.kind == FILE_LINK && !has_same_target(version)) return DIFFERS_IN_CONTENT;
  if (now.kind == FILE_REGULAR && !item_is_current(&version->item, &now)) {
    if (now.size != saved->size) return DIFFERS_IN_CONTENT;
    if (version->item.state == ITEM_IN_GIT && !version->blob.data) return DIFFERS_PERHAPS;
    if (!has_same_content(archive, version)) return DIFFERS_IN_CONTENT;
  }
  if (now.mode != saved->mode && now.kind != FILE_LINK) return DIFFERS_IN_MODE;
  if (now.modified != saved->modified) return DIFFERS_IN_TIME;
  bool is_untouched = now.inode == saved->inode && now.changed == saved->changed;
  return is_untouched || attributes_are_set(version->path, version->attributes) ? DIFFERS_NOT : DIFFERS_IN_TIME;
}

static const char *put_file(const struct archive *archive, const struct version *version) {
  const struct item *item = &version->item;
  if (item->stamp.size == 0 || has_whole_blob(version))
    return replace_with_bytes(version->path, &item->stamp, version->attributes, version->blob);
  if (item->state != ITEM_STORED) return "git no longer has its content";
  int data = archive_holds(archive, item, NEVER) ? archive_open_data(archive, item) : -1;
  if (data < 0) return "its copy in the store is damaged, as after a power cut; `luahook undo --list` may show another";
  const char *problem = replace_with_part(version->path, &item->stamp, version->attributes, data, item->offset);
  content_close(data);
  return problem;
}

const char *restore_put(const struct archive *archive, const struct version *version) {
  switch (version->item.stamp.kind) {
  case FILE_ABSENT: return replace_with_nothing(version->path);
  case FILE_REGULAR: return put_file(archive, version);
  case FILE_FOLDER: return replace_with_folder(version->path);
  case FILE_LINK: return replace_with_link(version->path, &version->item.stamp, version->target);
  default: return "it is neither a file, a folder nor a link";
  }
}
