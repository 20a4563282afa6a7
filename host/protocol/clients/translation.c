#include "protocol/clients/translation.h"

#include "base/memory.h"
#include "protocol/call.h"
#include "json/scan.h"
#include "json/write.h"

#define LARGEST_TOTAL (256 * MEGABYTE)

/* Room for what a translation adds, so that a small event is not moved as it grows. */
enum { MOST_PARTS = 10000, USUAL_SIZE = 1000 };

static void append(struct translation *translation, const struct json *event) {
  translation->events = memory_extend((void *)translation->events, translation->count, sizeof(void *));
  translation->events[translation->count++] = event;
}

void translation_keep(struct translation *translation) { append(translation, translation->sent); }

static bool is_among(const struct json *key, const char *const *names) {
  while (*names && !json_is_string(key, *names)) names++;
  return *names;
}

struct buffer translation_begin(const struct translation *translation, const char *const *replaced) {
  struct buffer event = {0};
  buffer_reserve(&event, USUAL_SIZE);
  buffer_add_byte(&event, '{');
  JSON_EACH_KEY(key, translation->sent) {
    if (is_among(key, replaced)) continue;
    json_copy_key(&event, key);
    buffer_add(&event, json_source(key + 1));
  }
  return event;
}

void translation_name_tool(const struct translation *translation, struct buffer *event, struct text name) {
  json_write_text_member(event, "tool_name", name);
  json_write_source_member(event, "client_tool_name", json_source(json_get(translation->sent, "tool_name")));
}

bool translation_add(struct translation *translation, struct buffer *event) {
  buffer_add_byte(event, '}');
  translation->size += event->size;
  if (translation->count >= MOST_PARTS || translation->size > LARGEST_TOTAL) {
    translation->refusal = "luahook checks at most 10,000 files or addresses, and 256 MB, in one call. Split it up.";
    buffer_free(event);
    return false;
  }
  append(translation, json_parse_wrapping(buffer_text(event), NULL));
  return true;
}

const char *translation_folder(const struct translation *translation) { return call_folder_of(translation->sent); }
