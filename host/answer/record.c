#include "answer/record.h"

#include "answer/log.h"
#include "base/memory.h"
#include "json/write.h"

#include <time.h>

/* A larger event would push many others out, so only the fact that it came is kept. */
#define LARGEST_RECORD MEGABYTE

enum { FORMAT_VERSION = 1 };

static void write_list_of_lines(struct buffer *out, struct text lines) {
  buffer_add_byte(out, '[');
  for (struct text line; text_split(&lines, '\n', &line);) {
    if (line.size) json_write_separator(out);
    buffer_add(out, line);
  }
  buffer_add_byte(out, ']');
}

void record_event(const struct directory *directory, struct call *call, struct text log_lines) {
  if (!json_is_true(json_get(directory->config, "record")) || directory->is_async || !call->event) return;
  struct buffer record = {0};
  buffer_add_byte(&record, '{');
  json_write_integer_member(&record, "version", FORMAT_VERSION);
  json_write_integer_member(&record, "time", time(NULL));
  json_write_text_member(&record, "directory", text_of(directory->root));
  json_write_text_member(&record, "project", text_of(call_main_project(call)));
  if (call->event->size + log_lines.size <= LARGEST_RECORD) {
    json_write_text_member(&record, "name", text_of(call->type->name));
    json_write_key(&record, "handlers");
    write_list_of_lines(&record, log_lines);
    json_write_source_member(&record, "event", json_source(call->event));
  }
  for (size_t i = 0; i < record.size; i++) /* in JSON, a raw line break can only be white space */
    if (record.data[i] == '\n') record.data[i] = ' ';
  buffer_add_string(&record, "}\n");
  log_append("events.jsonl", "events.1.jsonl", buffer_text(&record));
  buffer_free(&record);
}
