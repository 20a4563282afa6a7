#include "dispatch/intent.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MODULES = 64, LONGEST_MODULE_NAME = 200 };

struct search {
  const struct directory *directory;
  struct buffer modules; /* the names met so far, each between two line feeds */
  size_t module_count;
};

static bool source_may_rewrite(struct search *search, struct text source);

static bool is_in_name(char byte) { return isalnum((unsigned char)byte) || (byte && strchr("_-./", byte)); }

/* The name in the `require "name"` or `require("name")` that starts `source`, with its dots made slashes; or NULL. */
static char *required_name(struct text source) {
  if (!text_starts_with(source, "require")) return NULL;
  size_t start = strlen("require");
  while (start < source.size && (source.data[start] == ' ' || source.data[start] == '(')) start++;
  if (start == source.size || (source.data[start] != '"' && source.data[start] != '\'')) return NULL;
  struct text name = {source.data + ++start, 0};
  while (start + name.size < source.size && name.size < LONGEST_MODULE_NAME && is_in_name(name.data[name.size]))
    name.size++;
  char *stem = text_copy(name);
  for (char *dot = stem; (dot = strchr(dot, '.'));) *dot = '/';
  return stem;
}

static bool is_new(struct search *search, const char *stem) {
  char *entry = string_format("\n%s\n", stem);
  bool new = !text_contains(buffer_text(&search->modules), entry);
  if (new) buffer_add_string(&search->modules, entry);
  free(entry);
  return new;
}

static bool module_may_rewrite(struct search *search, const char *stem, bool if_missing) {
  if (!is_new(search, stem)) return false;
  if (++search->module_count > MOST_MODULES) return true;
  char *file = string_format("lib/%s.lua", stem), *in_folder = string_format("lib/%s/init.lua", stem);
  struct buffer source = {0};
  bool missing =
      directory_read(search->directory, file, &source) && directory_read(search->directory, in_folder, &source);
  bool may = missing ? if_missing : source_may_rewrite(search, buffer_text(&source));
  buffer_free(&source);
  free(file);
  free(in_folder);
  return may;
}

static bool source_may_rewrite(struct search *search, struct text source) {
  bool may = text_is_utf16(source) || text_contains(source, "rewrite") || text_contains(source, "ToolOutput");
  /* A file with no function of its own takes its handler from a module. If that is gone, it could be anything. */
  bool delegates = !text_contains(source, "function");
  for (; !may && source.size; source = text_after(source, 1)) {
    char *stem = required_name(source);
    if (stem && !text_starts_with(text_of(stem), "luahook")) may = module_may_rewrite(search, stem, delegates);
    free(stem);
  }
  return may;
}

bool intent_to_rewrite(const struct directory *directory, const char *name) {
  struct search search = {directory};
  struct buffer source = {0};
  bool may = directory_read(directory, name, &source) || source_may_rewrite(&search, buffer_text(&source));
  buffer_free(&source);
  buffer_free(&search.modules);
  return may;
}
