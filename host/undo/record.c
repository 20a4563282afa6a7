#include "undo/record.h"

#include "os/content.h"
#include "undo/checksum.h"

#include <errno.h>
#include <string.h>

const char *const record_mark_names[] = {"call", "ran", "undone", "missed", "damaged", NULL};

static bool sizes_fit(const struct record_header *header, size_t size) {
  if (header->items_size > size || header->strings_size > size || header->note_size > size) return false;
  if (header->items_size % sizeof(struct item) != 0) return false;
  return sizeof *header + header->items_size + header->strings_size + header->note_size == size;
}

static bool read_parts(struct record *record) {
  struct record_header *header = &record->header;
  if (record->mapping.size < sizeof *header) return false;
  memcpy(header, record->mapping.data, sizeof *header);
  if (!sizes_fit(header, record->mapping.size)) return false;
  char *items = (char *)record->mapping.data + sizeof *header, *strings = items + header->items_size;
  record->listing = (struct listing){{items, header->items_size}, {strings, header->strings_size}};
  record->note = (struct text){strings + header->strings_size, header->note_size};
  return header->strings_size == 0 || strings[header->strings_size - 1] == '\0';
}

bool record_open(struct record *record, const char *path) {
  *record = (struct record){0};
  if (!content_map(path, &record->mapping)) return false;
  if (read_parts(record)) return true;
  record_close(record);
  errno = EINVAL;
  return false;
}

void record_close(struct record *record) {
  if (record->mapping.data) content_unmap(record->mapping);
  *record = (struct record){0};
}

static uint64_t checksum_of(const struct record *record) {
  uint64_t checksum = checksum_add(0, buffer_text(&record->listing.items));
  checksum = checksum_add(checksum, buffer_text(&record->listing.strings));
  return checksum_add(checksum, record->note);
}

bool record_is_whole(const struct record *record) { return checksum_of(record) == record->header.checksum; }

int64_t record_size(const struct record *record) {
  const struct listing *listing = &record->listing;
  return (int64_t)(sizeof record->header + listing->items.size + listing->strings.size + record->note.size);
}

static bool write_parts(int fd, const struct record *record) {
  struct record_header header = record->header;
  header.items_size = record->listing.items.size;
  header.strings_size = record->listing.strings.size;
  header.note_size = record->note.size;
  header.checksum = checksum_of(record);
  struct text parts[] = {
      {(const char *)&header, sizeof header},
      buffer_text(&record->listing.items),
      buffer_text(&record->listing.strings),
      record->note,
  };
  int64_t offset = 0;
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    if (!content_write_at(fd, offset, parts[i].data, parts[i].size)) return false;
    offset += (int64_t)parts[i].size;
  }
  return true;
}

bool record_write(const struct record *record, const char *draft, const char *path) {
  int fd = content_create(draft);
  if (fd < 0) return false;
  bool is_whole = write_parts(fd, record);
  return content_close(fd) && is_whole && content_rename(draft, path);
}

static bool write_field(const char *path, size_t offset, const void *bytes, size_t size) {
  int fd = content_open_to_update(path);
  if (fd < 0) return false;
  bool is_written = content_write_at(fd, (int64_t)offset, bytes, size);
  return content_close(fd) && is_written;
}

bool record_set_mark(const char *path, enum record_mark mark) {
  return write_field(path, offsetof(struct record_header, marks) + mark, "\1", 1);
}

bool record_renew(const char *path, const struct record_header *header) {
  return write_field(path, 0, header, offsetof(struct record_header, items_size));
}
