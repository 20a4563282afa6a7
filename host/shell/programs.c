#include "shell/programs.h"

#include "base/memory.h"
#include "embed/embedded.h"
#include "shell/text.h"
#include "json/scan.h"

#include <stdlib.h>

enum { LONGEST_NAME = 100 };

const char *const shell_wrapping_names[] = {"command", "text", "command-or-text", "each-text", "after-dashes", NULL};

const char *const shell_role_names[] = {"shell",  "source", "trap",  "xargs",   "parallel", "find",   "git",
                                        "cd",     "pushd",  "popd",  "declare", "read",     "assign", "set",
                                        "shift",  "test",   "break", "return",  "exit",     "mkdir",  "echo",
                                        "printf", "cat",    "tee",   "pwd",     "mktemp",   "which",  NULL};

const char *const shell_trait_names[] = {"options-first", "abbreviates", "negates",   "single-dash", "any-words",
                                         "assignments",   "same-shell",  "elsewhere", "runs-input",  "succeeds",
                                         "exports",       "text-leads",  "attaches",  NULL};

/* A subcommand that has been read already. */
struct shell_subcommand {
  struct shell_program program;
  struct shell_subcommand *next;
};

/* The strings of a description hold no escapes. */
static struct text text_at(const struct json *description, const char *key) {
  return json_plain_text(json_get(description, key));
}

static const char *list_at(const struct json *description, const char *key, const char *inherited) {
  const char *own = json_copy_string(json_get(description, key));
  return own ? own : inherited;
}

static enum shell_role role_of(const struct json *description) {
  int wrapping = text_index_in(text_at(description, "wraps"), shell_wrapping_names);
  if (wrapping >= 0) return (enum shell_role)(ROLE_WRAPPER + wrapping);
  int role = text_index_in(text_at(description, "role"), shell_role_names);
  return role >= 0 ? (enum shell_role)(ROLE_SHELL + role) : ROLE_NONE;
}

static unsigned traits_of(const struct shell_program *program) {
  const unsigned inherited = ABBREVIATES | NEGATES | NO_BUNDLES | ATTACHES;
  unsigned traits = program->parent ? program->parent->traits & inherited : 0;
  struct text words = text_at(program->description, "syntax");
  for (struct text word; text_split(&words, ' ', &word);) {
    int trait = text_index_in(word, shell_trait_names);
    if (trait >= 0) traits |= 1U << trait;
  }
  /* The options of the wrapped command are not the wrapper's. */
  if (program->role >= ROLE_WRAPPER && program->role <= ROLE_REPEATER) traits |= OPTIONS_FIRST;
  return traits;
}

static void read_program(struct shell_program *program) {
  static const struct shell_program no_parent = {0};
  const struct shell_program *parent = program->parent ? program->parent : &no_parent;
  const struct json *description = program->description;
  program->role = role_of(description);
  program->traits = traits_of(program);
  program->skips = (unsigned)json_number(json_get(description, "skips"));
  program->options = list_at(description, "all_options", NULL);
  program->shell_text = list_at(description, "shell_text", NULL);
  program->inert = list_at(description, "inert", NULL);
  program->runs_settings = list_at(description, "runs_settings", NULL);
  program->folder = list_at(description, "folder", parent->folder);
  program->scope = list_at(description, "scope", parent->scope);
  program->remote = list_at(description, "remote", parent->remote);
}

const struct shell_program *shell_program_read(const char *name, const struct json *description) {
  struct shell_program *program = memory_zeroed(1, sizeof *program);
  *program = (struct shell_program){.name = name, .description = description};
  read_program(program);
  return program;
}

const struct shell_program *shell_built_in_program(struct text name) {
  static const struct shell_program **programs_read; /* By their place among the embedded descriptions. */
  const struct embedded *file = embedded_find(&embedded_descriptions, name);
  if (!file) return NULL;
  if (!programs_read) programs_read = memory_zeroed(embedded_descriptions.count, sizeof(void *));
  const struct shell_program **program = &programs_read[file - embedded_descriptions.files];
  if (!*program) *program = shell_program_read(file->path, json_parse(embedded_text(file), NULL));
  return *program;
}

/* python3.11 is python, mkfs.ext4 is mkfs, gcc-12 is gcc, and prettier@3 is prettier. */
static struct text family_of(struct text name) {
  if (!name.size) return name;
  struct text family = text_until(name, 1 + text_find(text_after(name, 1), '@'));
  if (text_starts_with(family, "mkfs.") || text_starts_with(family, "fsck.")) return text_until(family, 4);
  while (family.size && shell_byte_in(family.data[family.size - 1], "0123456789.-")) family.size--;
  return family;
}

const struct shell_program *shell_program_named(shell_program_finder *find, struct text name) {
  static const struct shell_program undescribed = {0};
  const struct shell_program *program = name.size ? find(name) : NULL;
  struct text family = family_of(name);
  if (!program && family.size && family.size < name.size) program = find(family);
  return program ? program : &undescribed;
}

static bool item_takes(struct text item, struct text name) {
  if (!item.size || item.data[item.size - 1] != '*') return text_equal(item, name);
  return text_equal(text_until(item, item.size - 1), text_until(name, item.size - 1));
}

bool shell_name_listed(struct text name, struct text list) {
  for (struct text item; text_split(&list, ' ', &item);)
    if (item.size && item_takes(item, name)) return true;
  return false;
}

/* The key with the longest item that takes `name`, so that `delete-*` beats `*`. Sets `*exact` for the name itself. */
static const struct json *closest_key(const struct json *subcommands, struct text name, bool *exact) {
  const struct json *closest = NULL;
  size_t longest = 0;
  JSON_EACH_KEY(key, subcommands) {
    struct text list = json_plain_text(key);
    for (struct text item; text_split(&list, ' ', &item);) {
      *exact = text_equal(item, name);
      if (*exact) return key;
      if (item.size <= longest || !item_takes(item, name)) continue;
      closest = key;
      longest = item.size;
    }
  }
  return closest;
}

static const struct shell_program *subcommand_at(const struct shell_program *parent, const struct json *key) {
  for (const struct shell_subcommand *known = parent->subcommands_read; known; known = known->next)
    if (known->program.description == key + 1) return &known->program;
  struct shell_subcommand *subcommand = memory_zeroed(1, sizeof *subcommand);
  subcommand->program = (struct shell_program){parent->name, key + 1, parent, json_is_string(key, "*")};
  read_program(&subcommand->program);
  subcommand->next = parent->subcommands_read;
  ((struct shell_program *)parent)->subcommands_read = subcommand;
  return &subcommand->program;
}

/* `git log` may be described as git-log. */
static const struct shell_program *described_apart(shell_program_finder *find, const struct shell_program *program,
                                                   struct text name) {
  if (program->parent || name.size > LONGEST_NAME) return NULL;
  struct buffer joined = {0};
  buffer_add(&joined, text_at(program->description, "name"));
  buffer_add_byte(&joined, '-');
  buffer_add(&joined, name);
  const struct shell_program *subcommand = find(buffer_text(&joined));
  buffer_free(&joined);
  return subcommand;
}

bool shell_has_subcommands(const struct shell_program *program) {
  return json_get(program->description, "subcommands") != NULL;
}

const struct shell_program *shell_subcommand_named(shell_program_finder *find, const struct shell_program *program,
                                                   struct text name) {
  const struct json *subcommands = json_get(program->description, "subcommands");
  if (!subcommands || !name.size) return NULL;
  bool exact = false;
  const struct json *key = closest_key(subcommands, name, &exact);
  const struct shell_program *apart = exact ? NULL : described_apart(find, program, name);
  if (apart) return apart;
  return key ? subcommand_at(program, key) : NULL;
}
