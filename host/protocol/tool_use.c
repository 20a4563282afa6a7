/* Reads a call's input by its tool's row in the table, and says what the call does. */
#include "base/memory.h"
#include "os/path.h"
#include "protocol/tools.h"
#include "json/shape.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Of any other tool we know only the names that paths usually go by. */
static const struct tool_type unknown_tool = {"", TOOL_DOES_MORE,
                                              .fields = {{"file_path notebook_path path file_paths", TOOL_FIELD_FILE}}};

static bool is_given(const struct json *value) {
  if (json_type(value) == JSON_ARRAY) return json_first(value, JSON_ARRAY) != NULL;
  return json_type(value) > JSON_NULL && !json_is_false(value);
}

static const struct json *member(const struct json *input, struct text name) {
  char *key = text_copy(name);
  const struct json *value = json_get(input, key);
  free(key);
  return value;
}

/* `use` takes over the strings of `path`. */
static void append_path(struct tool_use *use, struct tool_path path) {
  use->paths = memory_extend(use->paths, use->path_count, sizeof *use->paths);
  use->paths[use->path_count++] = path;
}

static void add_path(struct tool_use *use, const struct tool_field *field, struct text written, const char *cwd) {
  if (!written.size) return;
  char *path = text_copy(written);
  append_path(use, (struct tool_path){path_absolute(cwd, path), field->access, field->role == TOOL_FIELD_FOLDER});
  free(path);
}

/* Claude Code's tools trim a path before they open it, and others may not, so both count. */
static void add_paths(struct tool_use *use, const struct tool_field *field, const struct json *value, const char *cwd) {
  if (json_type(value) != JSON_STRING && json_type(value) != JSON_ARRAY) use->complete = false;
  SHAPE_EACH_STRING(item, value) {
    char *path = json_copy_string(item);
    if (!path) use->complete = false;
    struct text written = text_of(path);
    struct text trimmed = text_trim_unicode(text_without_bom(written));
    add_path(use, field, written, cwd);
    if (trimmed.size < written.size) add_path(use, field, trimmed, cwd);
    free(path);
  }
}

/* As in ripgrep, a glob with no slash before its end takes a name at any depth. */
static void add_narrowed(struct tool_use *use, const struct tool_path *folder, struct text glob) {
  bool anchored = glob.size > 1 && memchr(glob.data, '/', glob.size - 1);
  if (text_starts_with(glob, "/")) glob = text_after(glob, 1);
  struct tool_path narrowed = *folder;
  narrowed.path = text_copy(text_of(folder->path));
  narrowed.glob = string_format("%s%.*s", anchored ? "" : "**/", (int)glob.size, glob.data);
  append_path(use, narrowed);
}

/* Takes the next glob off a filter. White space separates them, and so does a comma outside braces. */
static struct text next_glob(struct text *rest) {
  size_t size = 0;
  for (int depth = 0; size < rest->size; size++) {
    char byte = rest->data[size];
    if (isspace((unsigned char)byte) || (byte == ',' && depth == 0)) break;
    if (byte == '{') depth++;
    if (byte == '}' && depth > 0) depth--;
  }
  struct text glob = {rest->data, size};
  *rest = text_after(*rest, size < rest->size ? size + 1 : size);
  return glob;
}

/* Exclusions are passed over, which can only overstate the search. */
static void add_filtered(struct tool_use *use, const struct tool_path *folder, struct text filter, const char *cwd) {
  char *folded = path_resolve("/", folder->path);
  char *from_cwd = string_format("%s/", path_inside(cwd, folded) ? path_inside(cwd, folded) : "");
  while (filter.size) {
    struct text glob = next_glob(&filter);
    if (!glob.size || text_starts_with(glob, "!")) continue;
    add_narrowed(use, folder, glob);
    /* Ripgrep starts a glob at its own working folder, which may be the agent's. */
    if (from_cwd[1] && text_starts_with(glob, from_cwd))
      add_narrowed(use, folder, text_after(glob, strlen(from_cwd) - 1));
  }
  free(from_cwd);
  free(folded);
}

/* A pattern that may leave the folder is searched for from the last folder that it spells out. */
static void add_pattern(struct tool_use *use, const struct tool_path *folder, const char *pattern) {
  bool may_leave = pattern[0] == '/' || pattern[0] == '~' || strstr(pattern, "..");
  size_t fixed = may_leave ? strcspn(pattern, "*?[{\\") : 0;
  while (fixed > 0 && pattern[fixed - 1] != '/') fixed--;
  const char *rest = pattern + fixed;
  if (strstr(rest, "..") || strstr(rest, "{/") || strstr(rest, ",/")) use->complete = false;
  if (!fixed) {
    if (rest[0]) add_narrowed(use, folder, text_of(rest));
    return;
  }
  char *start = text_copy((struct text){pattern, fixed});
  char *glob = rest[0] ? text_copy(text_of(rest)) : NULL;
  append_path(use, (struct tool_path){path_absolute(folder->path, start), folder->access, true, glob});
  free(start);
}

/* Replaces each folder found so far by the parts of it that the search takes. */
static void narrow(struct tool_use *use, enum tool_role role, const struct json *value, const char *cwd) {
  char *globs = json_copy_string(value);
  if (!globs) return;
  struct tool_use whole = *use;
  use->paths = NULL;
  use->path_count = 0;
  for (size_t i = 0; i < whole.path_count; i++) {
    if (role == TOOL_FIELD_FILTER)
      add_filtered(use, &whole.paths[i], text_of(globs), cwd);
    else
      add_pattern(use, &whole.paths[i], globs);
  }
  if (use->path_count)
    tool_use_free(&whole);
  else
    *use = whole;
  free(globs);
}

static void mark_deleted(struct tool_use *use) {
  for (size_t i = 0; i < use->path_count; i++)
    use->paths[i].access = (use->paths[i].access & ~(unsigned)TOOL_WRITES) | TOOL_DELETES;
}

static void read_field(struct tool_use *use, const struct tool_field *field, const struct json *value,
                       const char *cwd) {
  switch (field->role) {
  case TOOL_FIELD_FILE:
  case TOOL_FIELD_FOLDER: add_paths(use, field, value, cwd); break;
  case TOOL_FIELD_FILTER:
  case TOOL_FIELD_PATTERN: narrow(use, field->role, value, cwd); break;
  case TOOL_FIELD_DELETES:
    if (json_is_string(value, field->value)) mark_deleted(use);
    break;
  case TOOL_FIELD_SENDS: use->sends = true; break;
  case TOOL_FIELD_UNSANDBOXES: use->unsandboxed = true; break;
  case TOOL_FIELD_DESTROYS:
    if (!field->value || json_is_string(value, field->value)) use->destroys = field->resource;
    break;
  case TOOL_FIELD_SCRIPT:
  case TOOL_FIELD_CONTENT: break;
  }
}

enum tool_language tool_script(const char *tool, const struct json *input, const struct json **script) {
  const struct tool_type *type = tool_type_named(tool);
  if (script) *script = NULL;
  if (!type || !type->language) return TOOL_NO_SCRIPT;
  const struct json *text = NULL;
  bool connects = false;
  for (const struct tool_field *field = type->fields; field->names; field++) {
    if (field->role == TOOL_FIELD_SCRIPT) text = json_get(input, field->names);
    if (field->role == TOOL_FIELD_SENDS) connects = is_given(json_get(input, field->names));
  }
  /* Monitor watches either a command or a socket. */
  if (connects && !is_given(text)) return TOOL_NO_SCRIPT;
  if (script && json_type(text) == JSON_STRING) *script = text;
  return type->language;
}

struct tool_use tool_use_of(const char *tool, const struct json *input, const char *cwd) {
  const struct tool_type *type = tool_type_named(tool);
  if (!type) type = &unknown_tool;
  struct tool_use use = {.sends = type->traits & TOOL_SENDS, .complete = !(type->traits & TOOL_DOES_MORE)};
  use.language = tool_script(tool, input, &use.script);
  for (const struct tool_field *field = type->fields; field->names; field++) {
    for (struct text names = text_of(field->names), name; text_split(&names, ' ', &name);) {
      const struct json *value = member(input, name);
      if (is_given(value)) read_field(&use, field, value, cwd);
    }
    if (type->traits & TOOL_SEARCHES && !use.path_count) add_path(&use, field, text_of(cwd), cwd);
  }
  if (use.language && !use.script) use.complete = false;
  if (type->traits & TOOL_NEEDS_PATH && !use.path_count) use.complete = false;
  return use;
}

void tool_use_free(struct tool_use *use) {
  for (size_t i = 0; i < use->path_count; i++) {
    free(use->paths[i].path);
    free(use->paths[i].glob);
  }
  free(use->paths);
  *use = (struct tool_use){0};
}
