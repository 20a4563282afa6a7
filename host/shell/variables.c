/* What is known of the shell's variables and folder at one point of the walk. */
#include "shell/folder.h"
#include "shell/walker.h"

#include <string.h>

enum { MOST_VARIABLES = 64, LONGEST_FOLDER = 4096, SHORT_VALUE = 256 };

/* These have the first indexes, in this order. */
enum { HOME, TMPDIR, IFS, PWD, FALLBACK, STARTING_VARIABLES };

static size_t index_of(const struct shell_script *script, struct text name) {
  size_t index = 0;
  while (index < script->variable_names.count && !text_equal(script->variable_names.items[index], name)) index++;
  return index;
}

static const struct shell_value *value_at(const struct shell_variables *variables, size_t index) {
  return index < variables->count ? variables->values[index] : NULL;
}

static struct shell_variables *copy_variables(struct walker *walker, const struct shell_variables *old) {
  size_t count = walker->script->variable_names.count;
  struct shell_variables *copy = shell_allocate(walker->arena, sizeof *copy + count * sizeof(void *));
  copy->count = count;
  if (old) memcpy(copy->values, old->values, old->count * sizeof(void *));
  return copy;
}

static struct shell_variables *edit_variables(struct walker *walker) {
  struct shell_variables *copy = copy_variables(walker, walker->state.variables);
  walker->state.variables = copy;
  return copy;
}

static const struct shell_value *new_value(struct walker *walker, struct shell_words words, bool exported) {
  struct shell_value *value = SHELL_NEW(walker->arena, struct shell_value);
  *value = (struct shell_value){words, exported};
  return value;
}

static struct shell_words one_word(struct walker *walker, struct shell_word word) {
  struct shell_words words = {0};
  SHELL_PUSH(walker->arena, words, word);
  return words;
}

void variables_start(struct walker *walker, struct text folder, struct text home, struct text temporary_folder) {
  /* Where the hook has no TMPDIR, the agent's shell may still have one. */
  if (!temporary_folder.size) temporary_folder = TEXT("/tmp/\0");
  const struct shell_pair starting[STARTING_VARIABLES] = {{TEXT("HOME"), home},
                                                          {TEXT("TMPDIR"), temporary_folder},
                                                          {TEXT("IFS"), TEXT(" \t\n")},
                                                          {TEXT("PWD"), folder},
                                                          {FALLBACK_FOLDER, TEXT("")}};
  for (size_t i = 0; i < STARTING_VARIABLES; i++)
    SHELL_PUSH(walker->arena, walker->script->variable_names, starting[i].name);
  struct shell_variables *variables = edit_variables(walker);
  for (size_t i = 0; i < STARTING_VARIABLES; i++)
    if (starting[i].value.size)
      variables->values[i] = new_value(walker, one_word(walker, (struct shell_word){.text = starting[i].value}), true);
}

const struct shell_value *variable_in(const struct shell_script *script, const struct shell_variables *variables,
                                      struct text name) {
  return value_at(variables, index_of(script, name));
}

const struct shell_value *variable_get(const struct walker *walker, struct text name) {
  return variable_in(walker->script, walker->state.variables, name);
}

struct text variable_text(const struct walker *walker, struct text name) {
  const struct shell_value *value = variable_get(walker, name);
  if (!value) return SHELL_UNKNOWN;
  return value->words.count ? value->words.items[0].text : TEXT("");
}

/* A value that is built up line by line, as by s="$s item", would take quadratic time to follow to its end. */
static bool may_keep(struct walker *walker, struct shell_words words) {
  size_t size = 0;
  for (size_t i = 0; i < words.count; i++) size += SHELL_WORK_FOR_WORD + words.items[i].text.size;
  if (size <= SHORT_VALUE) return true;
  if (size > walker->bytes_to_keep) return false;
  walker->bytes_to_keep -= size;
  return true;
}

void variable_set(struct walker *walker, struct text name, struct shell_words words, bool exported) {
  size_t index = index_of(walker->script, name);
  if (index == MOST_VARIABLES) return;
  if (index == walker->script->variable_names.count) SHELL_PUSH(walker->arena, walker->script->variable_names, name);
  const struct shell_value *old = value_at(walker->state.variables, index);
  if (index == PWD) return;
  exported = exported || (old && old->exported);
  edit_variables(walker)->values[index] = may_keep(walker, words) ? new_value(walker, words, exported) : NULL;
}

void variable_set_word(struct walker *walker, struct text name, struct shell_word word, bool exported) {
  variable_set(walker, name, one_word(walker, word), exported);
}

void variable_forget(struct walker *walker, struct text name) {
  size_t index = index_of(walker->script, name);
  if (value_at(walker->state.variables, index)) edit_variables(walker)->values[index] = NULL;
}

void variables_forget_named_in(struct walker *walker, struct text text) {
  for (size_t start = 0, end = 0; start < text.size; start = ++end) {
    while (end < text.size && shell_is_name_byte(text.data[end])) end++;
    if (end > start) variable_forget(walker, (struct text){text.data + start, end - start});
  }
}

void variables_forget_all(struct walker *walker) {
  struct shell_variables *variables = edit_variables(walker);
  for (size_t i = PWD; i < variables->count; i++) variables->values[i] = NULL;
}

void variables_enter_new_shell(struct walker *walker) {
  struct shell_variables *variables = edit_variables(walker);
  for (size_t i = 0; i < variables->count; i++)
    if (variables->values[i] && !variables->values[i]->exported) variables->values[i] = NULL;
}

/* A name with a wildcard in it is some name that cannot be known. */
static void blank_wildcards(char *path, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (shell_byte_in(path[i], "*?[")) path[i] = '\0';
}

void change_folder(struct walker *walker, const struct shell_word *path) {
  struct text old = variable_text(walker, TEXT("PWD"));
  const struct shell_value *value = NULL;
  if (path && old.size + path->text.size < LONGEST_FOLDER) {
    shell_spend(walker->arena, (old.size + path->text.size) / 4);
    char *folder = shell_allocate(walker->arena, old.size + path->text.size + 2);
    size_t size = shell_resolve(folder, old, path->text);
    if (path->glob) blank_wildcards(folder, size);
    value = new_value(walker, one_word(walker, (struct shell_word){.text = {folder, size}}), true);
  }
  struct shell_variables *variables = edit_variables(walker);
  variables->values[PWD] = value;
  variables->values[FALLBACK] = NULL;
}

static bool same_value(const struct shell_value *first, const struct shell_value *second) {
  if (first == second) return true;
  if (!second || first->words.count != second->words.count || first->exported != second->exported) return false;
  if (first->words.count != 1) return first->words.count == 0 || first->words.items == second->words.items;
  const struct shell_word *left = first->words.items, *right = second->words.items;
  /* Of a word that is all unknown, its source is all that there is to know. */
  if (left->feeder != right->feeder && text_equal(left->text, SHELL_UNKNOWN)) return false;
  return left->glob == right->glob && left->text.size < LONGEST_FOLDER && text_equal(left->text, right->text);
}

static struct state prefer(struct walker *walker, struct state likely, struct state unlikely) {
  if (unlikely.exited || likely.variables->values[PWD] == unlikely.variables->values[PWD]) return likely;
  if (variable_in(walker->script, likely.variables, CD_IS_CHECKED)) return likely;
  struct shell_variables *variables = copy_variables(walker, likely.variables);
  variables->values[FALLBACK] = unlikely.variables->values[PWD];
  return (struct state){.variables = variables};
}

struct state state_merge(struct walker *walker, struct state first, struct state second) {
  if (first.unlikely != second.unlikely)
    return first.unlikely ? prefer(walker, second, first) : prefer(walker, first, second);
  if (first.variables == second.variables) return first;
  struct shell_variables *shared = NULL;
  for (size_t i = 0; i < first.variables->count; i++) {
    if (!first.variables->values[i] || same_value(first.variables->values[i], value_at(second.variables, i))) continue;
    if (!shared) shared = copy_variables(walker, first.variables);
    shared->values[i] = NULL;
  }
  if (shared) first.variables = shared;
  return first;
}
