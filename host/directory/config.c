#include "directory/config.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/spelling.h"
#include "json/scan.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FORMAT_VERSION = 1, LARGEST_MEGABYTES = 4 };

static const struct shape_member config_members[] = {
    {"limits", &limits_shape, false, NULL},    {"on_error", &on_error_shape, false, NULL},
    {"disabled", &shape_strings, false, NULL}, {"options", &shape_object, false, NULL},
    {"packs", &shape_object, false, NULL},     {"version", &shape_count, false, NULL},
    {"$schema", &shape_string, false, NULL},   {0},
};

const struct json *config_read_file(const char *path, const struct shape_member *members, struct buffer *problem) {
  struct buffer content = {0};
  const char *unreadable = file_read(path, LARGEST_MEGABYTES * MEGABYTE, &content);
  if (unreadable)
    buffer_add_string(problem, unreadable);
  else if (!text_trim(text_without_bom(buffer_text(&content))).size)
    buffer_add_string(&content, "{}");
  struct json *settings = unreadable ? NULL : json_parse(buffer_text(&content), problem);
  if (settings && shape_check_members(settings, members, path_name(path), problem)) return settings;
  free(settings);
  buffer_free(&content);
  return NULL;
}

const struct json *config_read(const char *root, struct buffer *problem) {
  char *path = path_child(root, CONFIG_FILE);
  const struct json *config = config_read_file(path, config_members, problem);
  free(path);
  if (json_number(json_get(config, "version")) <= FORMAT_VERSION) return config;
  buffer_add_string(problem, "its `version` is newer than this luahook; upgrade luahook");
  return NULL;
}

static struct text without_extension(struct text name) {
  const size_t size = strlen(".lua");
  if (name.size > size && strncasecmp(name.data + name.size - size, ".lua", size) == 0) name.size -= size;
  return name;
}

/* Whether the names in `entry` start the path `handler`. Folders match as loosely as events' names do. */
static bool leads_to(struct text entry, struct text handler) {
  struct text wanted, actual;
  bool matched = false;
  while (text_split(&entry, '/', &wanted)) {
    if (text_is(wanted, ".")) continue;
    if (!text_split(&handler, '/', &actual)) return false;
    matched = handler.size ? spelling_same(wanted, actual) : text_equal(wanted, actual);
    if (!matched) return false;
  }
  return matched;
}

bool config_disables(const struct json *config, const char *handler_name) {
  const struct json *disabled = json_get(config, "disabled");
  struct buffer scratch = {0};
  bool named = false;
  JSON_EACH_ITEM(item, disabled) {
    struct text entry = without_extension(json_text(item, &scratch));
    named = named || leads_to(entry, without_extension(text_of(handler_name))) ||
            text_equal(entry, without_extension(text_of(path_name(handler_name))));
  }
  buffer_free(&scratch);
  return named;
}
