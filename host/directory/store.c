#include "directory/store.h"

#include "base/memory.h"
#include "directory/storage.h"
#include "os/file.h"
#include "os/stream.h"
#include "json/scan.h"
#include "json/write.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADER "{\"version\":1}\n"
#define LARGEST_FILE (32 * MEGABYTE)
#define TOO_LARGE "is too large: the limit is 32 MB"

enum { PAGE = 4096, FIRST_SLOTS = 16 };

static const char damaged[] = "is damaged";

struct line {
  struct text key, whole;
};

static struct line line_of(const struct store *store, size_t index) {
  const struct store_entry *entry = &store->entries[index];
  const char *start = store->text.data + entry->start;
  return (struct line){{start + 1, entry->key_size}, {start, entry->size}};
}

/* The slot that holds the key, or the free one where it would go. */
static uint32_t *slot_of(const struct store *store, struct text key) {
  for (size_t at = text_hash(key);; at++) {
    uint32_t *slot = &store->slots[at & (store->slot_count - 1)];
    if (!*slot || text_equal(line_of(store, *slot - 1).key, key)) return slot;
  }
}

static void grow_slots(struct store *store) {
  free(store->slots);
  store->slot_count = store->slot_count ? 4 * store->slot_count : FIRST_SLOTS;
  store->slots = memory_zeroed(store->slot_count, sizeof *store->slots);
  for (size_t i = 0; i < store->count; i++) *slot_of(store, line_of(store, i).key) = (uint32_t)i + 1;
}

/* It takes the place of an earlier entry with the same key. */
static void add_entry(struct store *store, size_t start, size_t key_size, size_t size) {
  if (2 * store->count >= store->slot_count) grow_slots(store);
  uint32_t *slot = slot_of(store, (struct text){store->text.data + start + 1, key_size});
  if (!*slot) {
    store->entries = memory_extend(store->entries, store->count, sizeof *store->entries);
    *slot = (uint32_t)++store->count;
  }
  store->entries[*slot - 1] = (struct store_entry){start, key_size, size};
}

static bool index_line(struct store *store, struct text line) {
  struct json *pair = json_parse_wrapping(line, NULL);
  const struct json *key = json_first(pair, JSON_ARRAY), *value = key ? json_next(pair, key) : NULL;
  bool valid = json_type(key) == JSON_STRING && value && key->size + value->size + strlen("[,]") == line.size;
  if (valid) add_entry(store, (size_t)(line.data - store->text.data), key->size, line.size + 1);
  free(pair);
  return valid;
}

static bool is_from_later_release(struct text first_line) {
  struct json *header = json_parse(first_line, NULL);
  bool later = json_number(json_get(header, "version")) > 1;
  free(header);
  return later;
}

/* Keeps every line that is sound, even of a damaged file. */
static const char *index_lines(struct store *store) {
  struct text rest = buffer_text(&store->text), line;
  bool sound = text_starts_with(rest, HEADER) && rest.data[rest.size - 1] == '\n';
  store->stored_size = rest.size;
  if (!text_split(&rest, '\n', &line)) return NULL;
  if (!sound && is_from_later_release(line)) return "was written by a later luahook; upgrade to read it";
  if (!sound) buffer_add_byte(&store->text, '\n');
  rest = text_after(buffer_text(&store->text), line.size + 1);
  while (text_split(&rest, '\n', &line)) sound = index_line(store, line) && sound;
  return sound ? NULL : damaged;
}

static struct text value_in(struct line line) {
  struct text value = {line.key.data + line.key.size + 1, line.whole.size - line.key.size - strlen("[,]\n")};
  return text_is(value, "null") ? TEXT("") : value;
}

static const char *write_afresh(const struct store *store) {
  struct buffer text = {0}, draft = {0};
  buffer_add_string(&text, HEADER);
  for (size_t i = 0; i < store->count; i++)
    if (value_in(line_of(store, i)).size) buffer_add(&text, line_of(store, i).whole);
  buffer_format(&draft, "%s.draft", store->path); /* one name will do under the lock, so kills leave no litter */
  const char *problem = text.size > LARGEST_FILE
                            ? TOO_LARGE
                            : file_replace_through(store->path, draft.data, buffer_text(&text), STORAGE_MODE);
  buffer_free(&draft);
  buffer_free(&text);
  return problem;
}

static const char *set_aside(struct store *store) {
  struct text original = {store->text.data, store->stored_size};
  char *aside = string_format("%s.damaged-%016llx", store->path, (unsigned long long)text_hash(original));
  const char *problem = file_replace(aside, original, STORAGE_MODE);
  if (!problem) problem = write_afresh(store);
  if (!problem) buffer_format(&store->warning, "a damaged state file was set aside as %s", aside);
  free(aside);
  return problem;
}

static void forget_content(struct store *store) {
  if (store->locked) stream_close(store->fd);
  free(store->entries);
  free(store->slots);
  buffer_free(&store->text);
  *store = (struct store){store->path, .warning = store->warning};
}

static const char *read_content(struct store *store, bool lock, microseconds deadline) {
  forget_content(store);
  const char *problem = lock ? file_open_locked(store->path, STORAGE_MODE, deadline, &store->fd) : NULL;
  if (problem) return problem;
  store->locked = lock;
  problem = file_read(store->path, LARGEST_FILE + PAGE, &store->text);
  return !problem ? index_lines(store) : errno == ENOENT ? NULL : problem;
}

const char *store_open(struct store *store, char *path, bool lock, microseconds deadline) {
  *store = (struct store){path};
  if (!path) return "cannot be kept, as there is no home folder";
  const char *problem = read_content(store, lock, deadline);
  if (problem == damaged && !lock) problem = read_content(store, true, deadline);
  if (problem != damaged) return problem;
  problem = set_aside(store);
  return problem ? problem : read_content(store, lock, deadline);
}

struct text store_get(const struct store *store, struct text key) {
  struct buffer wanted = {0};
  json_write_string(&wanted, key);
  uint32_t found = store->count ? *slot_of(store, buffer_text(&wanted)) : 0;
  buffer_free(&wanted);
  return found ? value_in(line_of(store, found - 1)) : TEXT("");
}

void store_put(struct store *store, struct text key, struct text value) {
  if (text_equal(store_get(store, key), text_is(value, "null") ? TEXT("") : value)) return;
  struct buffer *text = &store->text;
  if (!text->size) buffer_add_string(text, HEADER);
  size_t start = text->size;
  buffer_add_byte(text, '[');
  json_write_string(text, key);
  size_t key_size = text->size - start - 1;
  buffer_add_byte(text, ',');
  buffer_add(text, value);
  buffer_add_string(text, "]\n");
  add_entry(store, start, key_size, text->size - start);
}

const char *store_commit(struct store *store) {
  struct text changes = text_after(buffer_text(&store->text), store->stored_size);
  if (!changes.size) return NULL;
  if (!store->locked) return "is not locked";
  bool fits_in_page = store->stored_size / PAGE == store->text.size / PAGE;
  return fits_in_page ? file_write_all(store->fd, changes) : write_afresh(store);
}

static void add_missing(struct store *store, const struct store *other) {
  if (!store->text.size) buffer_add_string(&store->text, HEADER);
  for (size_t i = 0; i < other->count; i++) {
    struct line line = line_of(other, i);
    if (store->count && *slot_of(store, line.key)) continue;
    size_t start = store->text.size;
    buffer_add(&store->text, line.whole);
    add_entry(store, start, line.key.size, line.whole.size);
  }
}

const char *store_merge(const char *path, const char *other, microseconds deadline) {
  struct store into, from = {0};
  const char *problem = store_open(&into, text_copy(text_of(path)), true, deadline);
  if (!problem) problem = store_open(&from, text_copy(text_of(other)), false, deadline);
  if (!problem) {
    add_missing(&into, &from);
    problem = store_commit(&into);
  }
  char *merged = string_format("%s.merged", other);
  if (!problem) rename(other, merged);
  free(merged);
  store_close(&from);
  store_close(&into);
  return problem;
}

void store_close(struct store *store) {
  forget_content(store);
  free(store->path);
  buffer_free(&store->warning);
  *store = (struct store){0};
}
