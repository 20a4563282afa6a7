#include "protocol/clients/gemini_path.h"

#include "os/file.h"
#include "protocol/clients/tool_names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A leading `@` is taken for a mention, and dropped, unless there is something of that name. */
static struct text without_mention(const char *folder, struct text path) {
  if (path.size < 2 || path.data[0] != '@') return path;
  struct text rest = text_after(path, 1), first;
  while (text_starts_with(rest, "/") || text_starts_with(rest, "\\")) rest = text_after(rest, 1);
  struct text names = path;
  text_split(&names, '/', &first);
  char *literal = tool_file(folder, first.size > 1 ? first : path, "");
  bool exists = file_exists(literal);
  free(literal);
  return exists || !rest.size ? path : rest;
}

/* As decodeURIComponent, which fails as a whole. */
static bool decode_percents(struct buffer *out, const char *path) {
  for (; *path; path++) {
    char byte = *path;
    if (byte == '%') {
      if (!isxdigit((unsigned char)path[1]) || !isxdigit((unsigned char)path[2])) return false;
      byte = (char)strtol((const char[]){path[1], path[2], '\0'}, NULL, 16);
      path += 2;
    }
    buffer_add_byte(out, byte);
  }
  return text_valid_size(buffer_text(out)) == out->size;
}

static void add_without_nuls(struct buffer *out, const struct json *path) {
  struct buffer scratch = {0};
  for (struct text rest = json_text(path, &scratch), piece; text_split(&rest, '\0', &piece);) buffer_add(out, piece);
  buffer_free(&scratch);
}

char *gemini_path_read(const char *folder, const struct json *path) {
  if (json_type(path) != JSON_STRING) return NULL;
  struct buffer given = {0}, decoded = {0};
  add_without_nuls(&given, path);
  char *file = tool_file(folder, without_mention(folder, buffer_text(&given)), "");
  if (strchr(file, '%') && decode_percents(&decoded, file)) {
    free(file);
    file = tool_file(folder, buffer_text(&decoded), "");
  }
  buffer_free(&given);
  buffer_free(&decoded);
  return file;
}

char *gemini_path_write(const struct json *file) {
  struct buffer scratch = {0}, path = {0};
  struct text text = json_text(file, &scratch);
  for (size_t i = 0; i < text.size; i++) {
    buffer_add_byte(&path, text.data[i]);
    if (text.data[i] == '%') buffer_add_string(&path, "25");
  }
  buffer_free(&scratch);
  return path.data;
}
