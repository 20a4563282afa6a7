#include "json/write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_escape(struct buffer *out, unsigned char byte) {
  static const char letters[] = {['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't', ['"'] = '"', ['\\'] = '\\'};
  char escape[] = {'\\', letters[byte], '0', '0', (char)('0' + (byte >> 4)), "0123456789abcdef"[byte & 15]};
  if (!letters[byte]) escape[1] = 'u';
  buffer_add(out, (struct text){escape, letters[byte] ? 2 : sizeof escape});
}

void json_write_string(struct buffer *out, struct text text) {
  buffer_reserve(out, text.size + 2);
  buffer_add_byte(out, '"');
  size_t start = 0;
  for (size_t at = 0; at < text.size; at++) {
    unsigned char byte = (unsigned char)text.data[at];
    if (byte >= ' ' && byte != '"' && byte != '\\') continue;
    if (at > start) buffer_add(out, (struct text){text.data + start, at - start});
    write_escape(out, byte);
    start = at + 1;
  }
  buffer_add(out, text_after(text, start));
  buffer_add_byte(out, '"');
}

void json_write_number(struct buffer *out, double number) {
  char digits[32];
  for (int precision = 15; precision <= 17; precision++) {
    snprintf(digits, sizeof digits, "%.*g", precision, number);
    if (strtod(digits, NULL) == number) break;
  }
  buffer_add_string(out, digits);
}

void json_write_separator(struct buffer *out) {
  char last = out->data[out->size - 1];
  if (last != '{' && last != '[') buffer_add_byte(out, ',');
}

void json_write_key(struct buffer *out, const char *name) {
  json_write_separator(out);
  json_write_string(out, text_of(name));
  buffer_add_byte(out, ':');
}

void json_copy_key(struct buffer *out, const struct json *key) {
  json_write_separator(out);
  buffer_add(out, json_source(key));
  buffer_add_byte(out, ':');
}

void json_write_text_member(struct buffer *out, const char *name, struct text text) {
  if (!text.size) return;
  json_write_key(out, name);
  json_write_string(out, text);
}

void json_write_source_member(struct buffer *out, const char *name, struct text source) {
  if (!source.size) return;
  json_write_key(out, name);
  buffer_add(out, source);
}

void json_write_integer_member(struct buffer *out, const char *name, int64_t value) {
  json_write_key(out, name);
  buffer_add_integer(out, value);
}

/* The size of the string that `text` starts with, including its quotes. */
static size_t string_size(struct text text) {
  size_t at = 1;
  while (text.data[at] != '"') at += text.data[at] == '\\' ? 2 : 1;
  return at + 1;
}

static void start_line(struct buffer *out, size_t spaces) {
  buffer_add_byte(out, '\n');
  memset(buffer_reserve(out, spaces), ' ', spaces);
  buffer_resize(out, out->size + spaces);
}

bool json_write_indented(struct buffer *out, struct text json, size_t indent, size_t limit) {
  size_t depth = 0;
  char previous = '\0';
  for (json = text_trim(json); json.size && out->size <= limit;) {
    char first = json.data[0];
    bool opened = previous == '{' || previous == '[';
    bool closes = first == '}' || first == ']';
    if (opened) depth++;
    if (closes) depth--;
    /* An empty container, which closes as soon as it has opened, stays on its line. */
    if (opened != closes || previous == ',') start_line(out, depth * indent);
    if (previous == ':') buffer_add_byte(out, ' ');
    size_t size = first == '"' ? string_size(json) : 1;
    buffer_add(out, (struct text){json.data, size});
    json = text_trim(text_after(json, size));
    previous = first;
  }
  return out->size <= limit;
}
