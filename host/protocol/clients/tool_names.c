#include "protocol/clients/tool_names.h"

#include "os/path.h"
#include "json/write.h"

#include <string.h>

const struct tool *tool_named(const struct tool *tools, const struct json *own_name) {
  for (const struct tool *tool = tools; own_name && tool && tool->own_name; tool++)
    if (json_is_string(own_name, tool->own_name)) return tool;
  return NULL;
}

const struct json *tool_path(const struct tool *tool, const struct json *input, bool translated) {
  if (!tool || !tool->path) return NULL;
  const struct renamed_field *first = tool->renamed;
  bool is_renamed = translated && text_is(text_of(first->own_name), tool->path);
  return json_get(input, is_renamed ? first->name : tool->path);
}

/* The new name, "" for the same, or NULL for a field that would pass for a renamed one although its tool ignores it. */
static const char *new_name(const struct tool *tool, const struct json *key, bool reading) {
  for (size_t i = 0; tool && i < MOST_RENAMED_FIELDS && tool->renamed[i].name; i++) {
    const struct renamed_field *field = &tool->renamed[i];
    const char *from = reading ? field->own_name : field->name, *to = reading ? field->name : field->own_name;
    if (json_is_string(key, from)) return to;
    if (json_is_string(key, to)) return NULL;
  }
  return "";
}

static void rename_fields(struct buffer *out, const struct tool *tool, const struct json *input, const char *file,
                          bool reading) {
  const struct json *path = file ? tool_path(tool, input, !reading) : NULL;
  buffer_add_byte(out, '{');
  JSON_EACH_KEY(key, input) {
    const char *name = new_name(tool, key, reading);
    if (!name) continue;
    if (name[0])
      json_write_key(out, name);
    else
      json_copy_key(out, key);
    if (key + 1 == path)
      json_write_string(out, text_of(file));
    else
      buffer_add(out, json_source(key + 1));
  }
  buffer_add_byte(out, '}');
}

void tool_read_input(struct buffer *out, const struct tool *tool, const struct json *input, const char *file) {
  rename_fields(out, tool, input, file, true);
}

void tool_write_input(struct buffer *out, const struct tool *tool, const struct json *input, const char *file) {
  rename_fields(out, tool, input, file, false);
}

void tool_read_output(struct buffer *out, struct text name, const struct json *output) {
  const char *before = "{\"content\":", *after = "}";
  bool is_text = json_type(output) == JSON_STRING;
  if (text_starts_with(name, "mcp__"))
    before = after = "";
  else if (is_text && text_is(name, "Bash"))
    before = "{\"stdout\":", after = ",\"stderr\":\"\",\"interrupted\":false}";
  else if (is_text && text_is(name, "Read"))
    before = "{\"type\":\"text\",\"file\":{\"content\":", after = "}}";
  buffer_add_string(out, before);
  buffer_add(out, output ? json_source(output) : TEXT("\"\""));
  buffer_add_string(out, after);
}

void tool_write_output(struct buffer *out, const struct json *response) {
  struct buffer scratch = {0};
  buffer_add_line(out, json_text(response, &scratch));
  buffer_free(&scratch);
  JSON_EACH_ITEM(item, response) tool_write_output(out, item);
  JSON_EACH_KEY(key, response) {
    if (!json_is_string(key, "type")) tool_write_output(out, key + 1);
  }
}

char *tool_file(const char *folder, struct text path, const char *ignored) {
  struct buffer whole = {0};
  buffer_add_string(&whole, text_starts_with(path, "/") ? "" : folder);
  buffer_add_byte(&whole, '/');
  for (size_t i = 0; i < path.size; i++)
    if (!strchr(ignored, path.data[i])) buffer_add_byte(&whole, path.data[i]);
  char *file = path_resolve("/", whole.data);
  buffer_free(&whole);
  return file;
}
