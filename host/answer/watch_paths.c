#include "answer/watch_paths.h"

#include "base/memory.h"
#include "os/path.h"
#include "json/overlay.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>

#define NOTE "watched"

static const struct json *list_of(const struct handler *handler) {
  const struct json *list = NULL;
  for (size_t i = 0; i < handler->reply_count && !handler->failure.size; i++)
    if (handler->replies[i].values[FIELD_WATCH_PATHS]) list = handler->replies[i].values[FIELD_WATCH_PATHS];
  return list;
}

static void write_absolute(struct buffer *out, const struct json *list, struct call *call) {
  buffer_add_byte(out, '[');
  JSON_EACH_ITEM(item, list) {
    char *given = json_copy_string(item), *path = path_resolve(call_project(call), given);
    json_write_separator(out);
    json_write_string(out, text_of(path));
    free(path);
    free(given);
  }
  buffer_add_byte(out, ']');
}

/* Values lie in source order, so among equal paths the lower address came first. */
static int by_path_then_place(const void *a, const void *b) {
  const struct json *x = *(const struct json *const *)a, *y = *(const struct json *const *)b;
  int order = text_compare(json_source(x), json_source(y));
  return order ? order : (x > y) - (x < y);
}

static void write_union(struct buffer *out, const struct json *lists) {
  const struct json **sorted = (const struct json **)memory_zeroed(lists->extent, sizeof(void *));
  bool *repeated = memory_zeroed(lists->extent, sizeof *repeated);
  size_t count = 0;
  JSON_EACH_KEY(handler, lists) JSON_EACH_ITEM(path, handler + 1) sorted[count++] = path;
  qsort((void *)sorted, count, sizeof(void *), by_path_then_place);
  for (size_t i = 1; i < count; i++)
    repeated[sorted[i] - lists] = text_equal(json_source(sorted[i]), json_source(sorted[i - 1]));
  buffer_add_byte(out, '[');
  JSON_EACH_KEY(handler, lists) JSON_EACH_ITEM(path, handler + 1) {
    if (repeated[path - lists] || json_type(path) != JSON_STRING) continue;
    json_write_separator(out);
    buffer_add(out, json_source(path));
  }
  buffer_add_byte(out, ']');
  free((void *)sorted);
  free(repeated);
}

void watch_paths_merge(struct merging *merging, const struct job *job) {
  struct buffer fresh = {0}, all = {0};
  for (size_t i = 0; i < job->count; i++) {
    const struct json *list = list_of(&job->handlers[i]);
    if (!list) continue;
    if (!fresh.size) buffer_add_byte(&fresh, '{');
    json_write_key(&fresh, job->handlers[i].title);
    write_absolute(&fresh, list, merging->call);
  }
  if (!fresh.size) return;
  buffer_add_byte(&fresh, '}');
  struct json *fresh_lists = json_parse(buffer_text(&fresh), NULL);
  json_overlay(&all, notes_get(&merging->notes, NOTE), fresh_lists);
  notes_set(&merging->notes, NOTE, buffer_text(&all));
  struct json *all_lists = json_parse(buffer_text(&all), NULL);
  write_union(&merging->answer->values[FIELD_WATCH_PATHS], all_lists);
  free(all_lists);
  free(fresh_lists);
  buffer_free(&all);
  buffer_free(&fresh);
}
