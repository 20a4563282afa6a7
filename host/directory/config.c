#include "directory/config.h"

#include "base/memory.h"
#include "base/spelling.h"
#include "base/version.h"
#include "os/file.h"
#include "os/path.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1, LARGEST_MEGABYTES = 4 };

static const struct shape_member record_members[] = {
    {"source", &shape_string, false, NULL},
    {"ref", &shape_string, false, NULL},
    {"folder", &shape_string, false, NULL},
    {"commit", &shape_string, false, NULL},
    {"version", &shape_string, false, NULL},
    {"grants", &grants_shape, false, NULL},
    {"limits", &pack_limits_shape, false, NULL},
    {"options", &shape_object, false, NULL},
    {0},
};
static const struct shape record = {.type = JSON_OBJECT, .members = record_members};
static const struct shape records = {.type = JSON_OBJECT, .items = &record};

static const struct shape_member config_members[] = {
    {"limits", &limits_shape, false, NULL},    {"on_error", &on_error_shape, false, NULL},
    {"disabled", &shape_strings, false, NULL}, {"options", &shape_object, false, NULL},
    {"packs", &records, false, NULL},          {"version", &shape_count, false, NULL},
    {"requires", &shape_string, false, NULL},  {"record", &shape_boolean, false, NULL},
    {"$schema", &shape_string, false, NULL},   {0},
};

/* This comes before the other checks, as a file for a newer luahook may have keys that this one does not know. */
static bool meets_requirement(const struct json *settings, struct buffer *problem) {
  const struct json *requirement = json_get(settings, "requires");
  if (json_type(requirement) != JSON_STRING) return true;
  char *version = json_copy_string(requirement);
  bool is_valid = version_is_valid(version);
  bool is_met = is_valid && !version_is_older(LUAHOOK_VERSION, version);
  if (!is_valid)
    buffer_add_string(problem, "`requires` is not a version; write the oldest luahook that will do, such as \"0.2.0\"");
  else if (!is_met)
    buffer_format(problem, "it requires luahook %s, and this is %s; upgrade luahook", version, LUAHOOK_VERSION);
  free(version);
  return is_met;
}

const struct json *config_parse(struct buffer *content, const struct shape_member *members, const char *name,
                                struct buffer *problem) {
  if (!text_trim(text_without_bom(buffer_text(content))).size) buffer_add_string(content, "{}");
  struct json *settings = json_parse(buffer_text(content), problem);
  bool is_for_us = settings && (members != config_members || meets_requirement(settings, problem));
  if (is_for_us && shape_check_members(settings, members, name, problem)) return settings;
  free(settings);
  return NULL;
}

static bool is_config_key(const struct json *key) {
  const struct shape_member *member = config_members;
  while (member->name && !json_is_string(key, member->name)) member++;
  return member->name;
}

static bool is_too_new(const struct json *config) {
  return json_number(json_get(config, "version")) > (double)FORMAT_VERSION;
}

/* An unknown key may be a misspelt `disabled`, and another version may have its own way to switch handlers off. */
static bool tells_what_is_disabled(const struct json *config) {
  if (json_type(config) != JSON_OBJECT || is_too_new(config)) return false;
  JSON_EACH_KEY(key, config) {
    if (!is_config_key(key)) return false;
  }
  const struct json *disabled = json_get(config, "disabled");
  struct buffer problem = {0};
  bool valid = !disabled || shape_check(disabled, &shape_strings, "disabled", &problem);
  buffer_free(&problem);
  return valid;
}

/* Settings that hold only the `disabled` of a faulty file, or NULL where that cannot be told. */
static const struct json *keep_only_disabled(const struct buffer *content) {
  struct json *faulty = json_parse(buffer_text(content), NULL);
  struct buffer kept = {0};
  if (tells_what_is_disabled(faulty)) {
    buffer_add_byte(&kept, '{');
    json_write_source_member(&kept, "disabled", json_source(json_get(faulty, "disabled")));
    buffer_add_byte(&kept, '}');
  }
  free(faulty);
  return kept.size ? json_parse(buffer_text(&kept), NULL) : NULL;
}

const struct json *config_read(const char *root, struct buffer *content, struct buffer *problem) {
  char *path = path_child(root, CONFIG_FILE);
  const char *unreadable = file_read(path, LARGEST_MEGABYTES * MEGABYTE, content);
  bool is_missing = unreadable && !file_exists(path);
  free(path);
  if (unreadable) {
    buffer_add_string(problem, unreadable);
    /* The directory lists it, in some letter case. */
    if (is_missing) buffer_add_string(problem, "; write the file's name in lower case, or mend it if it is a link");
    return NULL;
  }
  const struct json *config = config_parse(content, config_members, CONFIG_FILE, problem);
  if (!config) return keep_only_disabled(content);
  if (!is_too_new(config)) return config;
  buffer_add_string(problem, "its `version` is newer than this luahook; upgrade luahook");
  return NULL;
}

static struct text without_extension(struct text name) {
  const size_t size = strlen(".lua");
  if (name.size > size && text_ends_with_ignoring_case(name, ".lua")) name.size -= size;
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

bool config_disables(const struct json *config, const char *handler_name, bool by_name_alone) {
  const struct json *disabled = json_get(config, "disabled");
  struct buffer scratch = {0};
  bool named = false;
  JSON_EACH_ITEM(item, disabled) {
    struct text entry = without_extension(json_text(item, &scratch));
    named = named || leads_to(entry, without_extension(text_of(handler_name))) ||
            (by_name_alone && text_equal(entry, without_extension(text_of(path_name(handler_name)))));
  }
  buffer_free(&scratch);
  return named;
}
