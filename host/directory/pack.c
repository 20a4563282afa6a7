#include "directory/pack.h"

#include "base/memory.h"
#include "os/file.h"
#include "os/path.h"
#include "json/overlay.h"
#include "json/scan.h"
#include "json/write.h"

#include <stdlib.h>
#include <string.h>

const struct shape_member manifest_members[] = {
    {"name", &shape_string, true, NULL},         {"version", &shape_string, false, NULL},
    {"description", &shape_string, false, NULL}, {"options", &shape_object, false, NULL},
    {"limits", &pack_limits_shape, false, NULL}, {"needs", &grants_shape, false, NULL},
    {"$schema", &shape_string, false, NULL},     {0},
};

static bool is_among(const struct directory *packs, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(path_name(packs[i].root), name) == 0) return true;
  return false;
}

static struct directory *add_pack(struct directory *packs, size_t *count, const struct directory *owner,
                                  const char *name) {
  char *below = path_child("packs", name);
  if (is_among(packs, *count, name) || config_disables(owner->config, below, false)) return packs;
  packs = memory_extend(packs, *count, sizeof *packs);
  struct directory *pack = &packs[(*count)++];
  *pack = (struct directory){.root = path_child(owner->root, below), .is_async = owner->is_async, .is_pack = true};
  pack->owner = owner;
  directory_list(pack);
  return packs;
}

struct directory *packs_open(const struct directory *owner, size_t *count) {
  struct directory *packs = NULL;
  struct names folders = {0};
  *count = 0;
  if (directory_has(owner, "packs")) names_in_folder(owner->root, "packs", &folders);
  for (size_t i = 0; i < folders.count; i++) {
    char *inside = string_format("%s/packs/%s/.", owner->root, folders.items[i]);
    if (file_exists(inside)) packs = add_pack(packs, count, owner, folders.items[i]);
    free(inside);
  }
  /* A recorded pack that is missing may be a guard, so it fails rather than passes in silence. */
  const struct json *records = json_get(owner->config, "packs");
  JSON_EACH_KEY(name, records) packs = add_pack(packs, count, owner, path_name(json_copy_string(name)));
  return packs;
}

static const struct json *read_manifest(const struct directory *pack, struct buffer *problem) {
  if (!directory_has(pack, PACK_MANIFEST)) return NULL;
  struct buffer content = {0}, cause = {0};
  const char *unreadable = directory_read(pack, PACK_MANIFEST, &content);
  const struct json *manifest = unreadable ? NULL : config_parse(&content, manifest_members, PACK_MANIFEST, &cause);
  if (!manifest) buffer_format(problem, PACK_MANIFEST ": %s", unreadable ? unreadable : cause.data);
  buffer_free(&cause);
  return manifest;
}

static void write_number_member(struct buffer *out, const char *name, double number) {
  json_write_key(out, name);
  if (number == (double)(int32_t)number)
    buffer_add_integer(out, (int32_t)number);
  else
    json_write_number(out, number);
}

/* The manifest may lower a limit. Only the record raises one. */
static void write_limits(struct buffer *out, struct limits usual, const struct json *wanted,
                         const struct json *recorded) {
  struct limits limits = limits_with(limits_within(limits_with(usual, wanted), usual), recorded);
  json_write_source_member(out, "limits", TEXT("{"));
  write_number_member(out, "seconds", clock_to_seconds(limits.time));
  write_number_member(out, "instructions", (double)limits.instructions);
  write_number_member(out, "memory", (double)limits.memory / (double)MEGABYTE);
  buffer_add_byte(out, '}');
  const struct json *blocks = json_get(recorded, "max_blocks");
  if (!blocks && json_number(json_get(wanted, "max_blocks")) < (double)DEFAULT_MAX_BLOCKS)
    blocks = json_get(wanted, "max_blocks");
  json_write_source_member(out, "max_blocks", json_source(blocks));
}

void pack_configure(struct directory *pack, const struct event_type *type, struct buffer *problem) {
  pack->config = NULL;
  const struct json *manifest = read_manifest(pack, problem), *users = pack->owner ? pack->owner->config : NULL;
  const char *name = path_name(pack->root);
  const struct json *record = pack->trusts_manifest ? manifest : json_get(json_get(users, "packs"), name);
  struct buffer config = {0};
  buffer_add_byte(&config, '{');
  if (!pack->owner && manifest)
    json_write_source_member(&config, "name", json_source(json_get(manifest, "name")));
  else
    json_write_text_member(&config, "name", text_of(name));
  write_limits(&config, directory_limits(pack->owner ? pack->owner : pack, type), json_get(manifest, "limits"),
               json_get(record, "limits"));
  json_write_source_member(&config, "source", json_source(json_get(record, "source")));
  json_write_source_member(&config, "on_error", json_source(json_get(users, "on_error")));
  json_write_source_member(&config, "grants",
                           json_source(json_get(record, pack->trusts_manifest ? "needs" : "grants")));
  json_write_key(&config, "options");
  json_overlay(&config, json_get(manifest, "options"), json_get(record, "options"));
  buffer_add_byte(&config, '}');
  pack->config = json_parse_wrapping(buffer_text(&config), problem);
}

bool pack_grants(const struct directory *pack, const char *kind, const char *name) {
  const struct json *granted = json_get(json_get(pack->config, "grants"), kind);
  JSON_EACH_ITEM(item, granted) {
    if (json_is_string(item, name)) return true;
  }
  return false;
}
