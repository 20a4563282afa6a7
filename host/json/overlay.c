#include "json/overlay.h"

#include "base/memory.h"
#include "json/write.h"

#include <stdlib.h>

struct member {
  struct text name;
  const struct json *key;
  struct buffer scratch;
  bool used;
};

/* Sorted by name, so that overlaying two large objects is not quadratic. */
struct index {
  struct member *members;
  size_t count;
};

static int by_name(const void *a, const void *b) {
  return text_compare(((const struct member *)a)->name, ((const struct member *)b)->name);
}

static struct index index_of(const struct json *object) {
  struct index index = {0};
  JSON_EACH_KEY(key, object) {
    index.members = memory_extend(index.members, index.count, sizeof *index.members);
    struct member *member = &index.members[index.count++];
    member->key = key;
    member->name = json_text(key, &member->scratch);
  }
  if (index.count) qsort(index.members, index.count, sizeof *index.members, by_name);
  return index;
}

static struct member *find(const struct index *index, const struct json *key) {
  if (!index->count) return NULL;
  struct member wanted = {0};
  wanted.name = json_text(key, &wanted.scratch);
  struct member *member = bsearch(&wanted, index->members, index->count, sizeof wanted, by_name);
  buffer_free(&wanted.scratch);
  return member;
}

bool json_overlay_with(struct buffer *out, const struct json *base, const struct json *change, json_combine *combine,
                       void *context) {
  struct index changes = index_of(change);
  bool going = true;
  buffer_add_byte(out, '{');
  JSON_EACH_KEY(key, base) {
    struct member *member = find(&changes, key);
    if (member) member->used = true;
    json_copy_key(out, key);
    going = going && combine(out, key, key + 1, member ? member->key + 1 : NULL, context);
  }
  JSON_EACH_KEY(key, change) {
    if (find(&changes, key)->used) continue;
    json_copy_key(out, key);
    going = going && combine(out, key, NULL, key + 1, context);
  }
  buffer_add_byte(out, '}');
  for (size_t i = 0; i < changes.count; i++) buffer_free(&changes.members[i].scratch);
  free(changes.members);
  return going;
}

static bool replace(struct buffer *out, const struct json *key, const struct json *base, const struct json *change,
                    void *context) {
  (void)key, (void)context;
  buffer_add(out, json_source(change ? change : base));
  return true;
}

void json_overlay(struct buffer *out, const struct json *base, const struct json *change) {
  json_overlay_with(out, base, change, replace, NULL);
}
