/* What is known of the shell's variables and folder at one point of the walk. */
#include "os/path.h"
#include "shell/walker.h"

#include <string.h>

enum { MOST_VARIABLES = 64, LONGEST_FOLDER = 4096, SHORT_VALUE = 256, MOST_COPIES = 64 };

/* The shell sets these by itself, so what the text has assigned to them may not last. */
static const char SET_BY_THE_SHELL[] = "_ REPLY OPTARG MAPFILE UID EUID PPID GROUPS FUNCNAME PIPESTATUS EPOCHSECONDS "
                                       "EPOCHREALTIME COPROC COPROC_PID MATCH match reply";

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

struct shell_word variable_word(const struct walker *walker, struct text name) {
  const struct shell_value *value = variable_get(walker, name);
  if (value && value->words.count) return value->words.items[0];
  return (struct shell_word){.text = variable_text(walker, name)};
}

bool word_is_certain(const struct shell_word *word) { return text_known(word->text) && !word->assumed && !word->glob; }

unsigned word_shape(const struct shell_word *word) {
  if (word->assumed || word->glob) return 0;
  if (!text_known(word->text)) return word->shape;
  bool has_dash = text_starts_with(word->text, "-");
  unsigned shape = has_dash ? 0 : SHAPE_NO_DASH;
  if (text_has_only(text_after(word->text, has_dash), "0123456789")) shape |= SHAPE_NUMBER;
  if (word->text.size && !text_has_any(word->text, " \t\n*?[(")) shape |= SHAPE_ONE_FIELD;
  return shape;
}

static const struct shell_value *assumed_value(struct walker *walker, const struct shell_value *value, bool inherited) {
  bool is_so_already = value->may_be_inherited || !inherited;
  shell_spend(walker->arena, value->words.count);
  for (size_t i = 0; i < value->words.count; i++) is_so_already &= value->words.items[i].assumed;
  if (!value->words.count) return NULL;
  if (is_so_already) return value;
  struct shell_value *copy = SHELL_NEW(walker->arena, struct shell_value);
  *copy = (struct shell_value){
      .exported = value->exported, .is_list = value->is_list, .may_be_inherited = value->may_be_inherited || inherited};
  shell_spend(walker->arena, SHELL_WORK_FOR_WORD * value->words.count);
  for (size_t i = 0; i < value->words.count; i++) {
    SHELL_PUSH(walker->arena, copy->words, value->words.items[i]);
    copy->words.items[i].assumed = true;
  }
  return copy;
}

void variables_assume_all(struct walker *walker, bool with_folder) {
  struct shell_variables *variables = edit_variables(walker);
  for (size_t i = with_folder ? PWD : STARTING_VARIABLES; i < variables->count; i++)
    if (variables->values[i]) variables->values[i] = assumed_value(walker, variables->values[i], false);
}

uint64_t variable_bit(const struct walker *walker, struct text name) {
  size_t index = index_of(walker->script, name);
  return index < walker->script->variable_names.count ? UINT64_C(1) << index : 0;
}

void variables_forget_bits(struct walker *walker, uint64_t bits) {
  if (!bits) return;
  struct shell_variables *variables = edit_variables(walker);
  for (size_t i = 0; i < variables->count; i++)
    if (bits >> i & 1) variables->values[i] = NULL;
}

static bool is_noted_as_copy(const struct walker *walker, struct shell_pair copy) {
  for (size_t i = 0; i < walker->copies.count; i++)
    if (text_equal(walker->copies.items[i].name, copy.name) && text_equal(walker->copies.items[i].value, copy.value))
      return true;
  return false;
}

void variable_note_copies(struct walker *walker, struct text name, struct shell_environment_uses uses) {
  shell_spend(walker->arena, uses.count);
  for (size_t i = 0; i < uses.count; i++) {
    struct shell_pair copy = {name, uses.items[i].name};
    if (!uses.items[i].whole || is_noted_as_copy(walker, copy)) continue;
    if (walker->copies.count == MOST_COPIES) {
      list_doubt(walker, name, "is one more copy of the environment than luahook follows");
      return;
    }
    SHELL_PUSH(walker->arena, walker->copies, copy);
  }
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

static void set_value(struct walker *walker, struct text name, struct shell_value assigned) {
  size_t index = index_of(walker->script, name);
  if (index == MOST_VARIABLES || text_among(name, SET_BY_THE_SHELL)) return;
  if (index == walker->script->variable_names.count) SHELL_PUSH(walker->arena, walker->script->variable_names, name);
  const struct shell_value *old = value_at(walker->state.variables, index);
  if (index == PWD) return;
  struct shell_value *kept = SHELL_NEW(walker->arena, struct shell_value);
  *kept = assigned;
  kept->exported |= old && old->exported;
  const struct shell_value *value = may_keep(walker, kept->words) ? kept : NULL;
  if (value && walker->restricted >> index & 1) value = assumed_value(walker, value, false);
  edit_variables(walker)->values[index] = value;
}

void variable_set(struct walker *walker, struct text name, struct shell_words words, bool exported) {
  set_value(walker, name, (struct shell_value){words, exported, .is_list = true});
}

void variable_set_word(struct walker *walker, struct text name, struct shell_word word, bool exported) {
  set_value(walker, name, (struct shell_value){one_word(walker, word), exported});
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
    size_t size = path_fold(folder, old, path->text);
    if (path->glob) blank_wildcards(folder, size);
    struct shell_word word = {.text = {folder, size}, .assumed = path->assumed};
    if (!text_starts_with(path->text, "/")) word.assumed |= variable_word(walker, TEXT("PWD")).assumed;
    value = new_value(walker, one_word(walker, word), true);
  }
  struct shell_variables *variables = edit_variables(walker);
  variables->values[PWD] = value;
  variables->values[FALLBACK] = NULL;
}

static bool same_text(const struct shell_word *left, const struct shell_word *right) {
  /* Of a word that is all unknown, its source is all that there is to know. */
  if (left->feeder != right->feeder && text_equal(left->text, SHELL_UNKNOWN)) return false;
  if (left->glob != right->glob || left->splits != right->splits) return false;
  return left->text.size < LONGEST_FOLDER && text_equal(left->text, right->text) &&
         text_equal(left->matched_in, right->matched_in);
}

/* For two values of one word each. NULL where they have nothing in common. */
static const struct shell_value *merge_words(struct walker *walker, const struct shell_value *first,
                                             const struct shell_value *second) {
  const struct shell_word *left = first->words.items, *right = second->words.items;
  if (left->text.size >= LONGEST_FOLDER || right->text.size >= LONGEST_FOLDER) return NULL;
  struct shell_word merged = *left;
  merged.shape = word_shape(left) & word_shape(right);
  merged.assumed |= right->assumed;
  if (!same_text(left, right)) {
    if (!(merged.shape & SHAPE_NUMBER) || left->splits || right->splits) return NULL;
    merged = (struct shell_word){.text = SHELL_UNKNOWN, .shape = merged.shape};
  }
  bool inherited = first->may_be_inherited || second->may_be_inherited;
  if (same_text(left, &merged) && merged.assumed == left->assumed && merged.shape == word_shape(left) &&
      inherited == first->may_be_inherited)
    return first;
  struct shell_value *value = SHELL_NEW(walker->arena, struct shell_value);
  *value = (struct shell_value){one_word(walker, merged), first->exported, first->is_list, inherited};
  return value;
}

static const struct shell_value *merge_values(struct walker *walker, const struct shell_value *first,
                                              const struct shell_value *second) {
  if (first == second) return first;
  if (!second || first->words.count != second->words.count || first->exported != second->exported) return NULL;
  if (first->is_list != second->is_list) return NULL;
  if (first->words.count == 1) return merge_words(walker, first, second);
  return first->words.count == 0 || first->words.items == second->words.items ? first : NULL;
}

/* The variables of `first`, as far as `second` agrees. If `second` is unlikely, the others stay as assumed values. */
static const struct shell_variables *merge_variables(struct walker *walker, struct state first, struct state second) {
  bool prefers_first = first.reach < second.reach;
  struct shell_variables *shared = NULL;
  for (size_t i = 0; i < first.variables->count; i++) {
    const struct shell_value *value = first.variables->values[i], *other = value_at(second.variables, i);
    if (!value) continue;
    const struct shell_value *merged = merge_values(walker, value, other);
    if (!merged && prefers_first) merged = value->words.count ? assumed_value(walker, value, !other) : NULL;
    if (merged == value) continue;
    if (!shared) shared = copy_variables(walker, first.variables);
    shared->values[i] = merged;
  }
  return shared ? shared : first.variables;
}

static bool leaves_fallback(const struct walker *walker, struct state likely, struct state unlikely) {
  if (likely.reach == unlikely.reach || likely.variables->values[PWD] == unlikely.variables->values[PWD]) return false;
  return !variable_in(walker->script, likely.variables, CD_IS_CHECKED);
}

struct state state_merge(struct walker *walker, struct state first, struct state second) {
  if (!second.variables) return first;
  if (!first.variables || second.reach < first.reach) return state_merge(walker, second, first);
  if (second.reach == UNREACHED && first.reach != UNREACHED) return first;
  struct state merged = {first.variables, first.reach, first.functions & second.functions};
  if (first.variables == second.variables) return merged;
  merged.variables = merge_variables(walker, first, second);
  const struct shell_value *fallback = second.variables->values[PWD];
  if (leaves_fallback(walker, first, second) && merged.variables->values[FALLBACK] != fallback) {
    struct shell_variables *variables = copy_variables(walker, merged.variables);
    variables->values[FALLBACK] = fallback;
    merged.variables = variables;
  }
  return merged;
}

struct state state_at_most(struct state state, enum reach reach) {
  if (state.reach < reach) state.reach = reach;
  return state;
}
