/* Expands $name and ${name...}. The value is worked out where the variable and the operation allow it. Whatever form
 * could run code, or is not known here, is listed as a doubt. */
#include "os/path.h"
#include "shell/expansion.h"

enum { LONGEST_TRIMMED = 512 };

struct parameter {
  struct expansion *expansion;
  struct walker *walker;
  const struct syntax_part *part;
  struct text name, subscript, operation; /* The subscript has its brackets. */
  struct expansion inner;                 /* All that follows the name. */
  bool quoted;
};

static bool is_zsh(const struct parameter *parameter) { return parameter->walker->surroundings.dialect == SHELL_ZSH; }

static void doubt(const struct parameter *parameter, const char *reason) {
  struct shell_builder written = {.text = TEXT("${")};
  shell_append(parameter->walker->arena, &written, parameter->part->text);
  shell_append(parameter->walker->arena, &written, parameter->inner.word.text);
  shell_append(parameter->walker->arena, &written, TEXT("}"));
  list_doubt(parameter->walker, written.text, reason);
}

static void follow_inner_arithmetic(const struct parameter *parameter, struct text text) {
  struct shell_word expression = parameter->inner.word;
  expression.text = text;
  expression.shape = parameter->inner.has_unknown_text ? 0 : SHAPE_NUMBER;
  follow_arithmetic(parameter->walker, &expression);
}

static void take_subscript(struct parameter *parameter) {
  if (!text_starts_with(parameter->operation, "[")) return;
  parameter->subscript = text_until(parameter->operation, text_find(parameter->operation, ']') + 1);
  parameter->operation = text_after(parameter->operation, parameter->subscript.size);
  if (text_among(parameter->subscript, "[@] [*]")) return;
  follow_inner_arithmetic(parameter, text_after(text_until(parameter->subscript, parameter->subscript.size - 1), 1));
}

/* Takes a name that follows `#`, `!` or zsh's flags. */
static void take_name(struct parameter *parameter) {
  struct text rest = parameter->operation;
  parameter->name = shell_leading_name(rest);
  if (!parameter->name.size && rest.size && shell_byte_in(rest.data[0], "@*0123456789"))
    parameter->name = text_until(rest, 1);
  parameter->operation = text_after(rest, parameter->name.size);
}

static bool is_positional(struct text name) { return text_among(name, "@ *") || text_number(name) > 0; }

static void note_use(struct walker *walker, struct text name, bool whole) {
  shell_spend(walker->arena, SHELL_WORK_FOR_WORD);
  SHELL_PUSH(walker->arena, walker->environment_uses, ((struct shell_environment_use){name, whole}));
}

static void note_environment_uses(const struct parameter *parameter, bool whole) {
  struct walker *walker = parameter->walker;
  struct text name = is_positional(parameter->name) ? TEXT("@") : parameter->name;
  const struct shell_value *value = variable_get(walker, name);
  bool is_shells_own = text_among(name, SHELL_COUNTERS) || text_is(name, "BASH_SOURCE");
  if (shell_leading_name(name).size && !is_shells_own && (!value || value->may_be_inherited))
    note_use(walker, name, whole);
  if (value && value->words.count == 1 && word_is_certain(value->words.items)) return;
  for (size_t i = 0; i < walker->copies.count; i++)
    if (text_equal(walker->copies.items[i].name, name)) note_use(walker, walker->copies.items[i].value, whole);
}

static bool is_one_word(const struct shell_word *word) {
  return !word->splits && !word->assumed && (!word->glob || word->matched_in.size);
}

/* Whether each of the first `count` words is sure to be one word. */
static bool are_single(struct walker *walker, struct shell_words words, size_t count) {
  for (size_t i = 0; i < count && i < words.count; i++) {
    shell_spend(walker->arena, 1);
    if (!is_one_word(&words.items[i])) return false;
  }
  return true;
}

enum presence { NOT_KNOWN, ABSENT, PRESENT };

static enum presence find_element(struct walker *walker, struct text list_name, size_t index, struct shell_word *word) {
  const struct shell_value *list = variable_get(walker, list_name);
  if (!list) return NOT_KNOWN;
  bool is_in_place = are_single(walker, list->words, index);
  if (index >= list->words.count) return is_in_place ? ABSENT : NOT_KNOWN;
  *word = list->words.items[index];
  if (!is_in_place && !list->words.items[0].assumed) return NOT_KNOWN;
  if (word->splits) word->shape = 0;
  if (word->glob && !word->matched_in.size) word->matched_in = variable_text(walker, TEXT("PWD"));
  return PRESENT;
}

static enum presence find_count(const struct parameter *parameter, struct shell_word *word) {
  const struct shell_value *all = text_is(parameter->name, "#") ? variable_get(parameter->walker, TEXT("@")) : NULL;
  *word = (struct shell_word){.text = SHELL_UNKNOWN, .shape = SHAPE_COUNT};
  if (all && are_single(parameter->walker, all->words, all->words.count))
    word->text = text_of_count(parameter->walker->arena, all->words.count);
  return PRESENT;
}

/* The one word that the name and subscript stand for. */
static enum presence find_value(const struct parameter *parameter, struct shell_word *word) {
  struct walker *walker = parameter->walker;
  long position = text_number(parameter->name);
  *word = (struct shell_word){.text = TEXT("")};
  if (text_among(parameter->name, SHELL_COUNTERS) && !text_has_any(parameter->subscript, "@*"))
    return find_count(parameter, word);
  if (parameter->subscript.size && (is_zsh(parameter) || !text_is(parameter->subscript, "[0]"))) return NOT_KNOWN;
  if (position > 0) return find_element(walker, TEXT("@"), (size_t)position - 1, word);
  if (text_is(parameter->name, "BASH_SOURCE") && walker->surroundings.script_name && !is_zsh(parameter)) {
    *word = *walker->surroundings.script_name;
    return PRESENT;
  }
  const struct shell_value *value = variable_get(walker, parameter->name);
  if (is_positional(parameter->name) || (value && is_zsh(parameter) && value->words.count > 1)) return NOT_KNOWN;
  return find_element(walker, parameter->name, 0, word);
}

static bool add_whole_list(const struct parameter *parameter) {
  bool is_arguments = text_among(parameter->name, "@ *") && !parameter->subscript.size;
  const struct shell_value *list = variable_get(parameter->walker, is_arguments ? TEXT("@") : parameter->name);
  bool is_zsh_array = is_zsh(parameter) && !parameter->subscript.size && list && list->words.count > 1;
  if (!list || !list->is_list || !(is_arguments || is_zsh_array || text_among(parameter->subscript, "[@] [*]")))
    return false;
  bool has_default = text_among(text_until(parameter->operation, 2), ":- := :?");
  if (parameter->operation.size && !(has_default && list->words.count && list->words.items[0].text.size)) return false;
  bool as_fields = text_is(parameter->name, "@") || text_is(parameter->subscript, "[@]");
  expansion_add_list(parameter->expansion, list->words, parameter->quoted, as_fields);
  return true;
}

/* What follows an operator of `size` bytes. False where its quotes would still matter. */
static bool find_operand(const struct parameter *parameter, size_t size, struct shell_word *word) {
  *word = (struct shell_word){.text = text_after(parameter->operation, size), .assumed = parameter->inner.word.assumed};
  for (const struct syntax_part *part = parameter->part->inner; part; part = part->next)
    if (part->kind == PART_TEMPLATE) return false;
  return !parameter->inner.word.glob && !text_has_any(word->text, "\\~");
}

/* ${name:-word}, ${name:+word} and their kin. */
static bool choose(const struct parameter *parameter, enum presence presence, struct shell_word *value) {
  bool empty_counts = parameter->operation.data[0] == ':';
  char sign = parameter->operation.data[empty_counts];
  bool may_be_empty = !text_known(value->text) && value->text.size == 1 && !(value->shape & SHAPE_ONE_FIELD);
  if (may_be_empty && empty_counts && sign != '?') return false;
  bool is_set = presence == PRESENT && (value->text.size || !empty_counts), assumed = value->assumed;
  if (is_set != (sign == '+')) return true;
  if (sign == '?' || sign == '=' || !find_operand(parameter, 1U + empty_counts, value)) return false;
  value->assumed |= assumed;
  if (parameter->inner.holds_list) return false;
  return parameter->quoted || (value->text.size && !text_has_any(value->text, " \t\n*?[("));
}

/* ${name#pattern}, ${name%%pattern} and their kin. */
static bool trim(const struct parameter *parameter, struct shell_word *value) {
  struct text operation = parameter->operation, text = value->text;
  bool from_start = operation.data[0] == '#', longest = operation.size > 1 && operation.data[1] == operation.data[0];
  struct shell_word pattern;
  if (!find_operand(parameter, 1U + longest, &pattern) || value->glob || !text_known(text)) return false;
  bool has_quoted_wildcard = parameter->inner.quotes_wildcard && (!parameter->quoted || parameter->part->inner->next);
  if (text.size > LONGEST_TRIMMED || has_quoted_wildcard) return false;
  for (size_t tried = 0; tried <= text.size; tried++) {
    size_t size = longest ? text.size - tried : tried;
    struct text affix = from_start ? text_until(text, size) : text_after(text, text.size - size);
    enum verdict verdict = match_pattern(parameter->walker, affix, &pattern);
    if (verdict == UNDECIDED) return false;
    if (verdict == FAILS) continue;
    value->text = from_start ? text_after(text, size) : text_until(text, text.size - size);
    break;
  }
  return true;
}

static struct text without_extension(struct text path) {
  for (size_t end = path.size; end > 0 && path.data[end - 1] != '/'; end--)
    if (path.data[end - 1] == '.') return text_until(path, end - 1);
  return path;
}

static void make_absolute(struct walker *walker, struct shell_word *value) {
  struct shell_word folder = variable_word(walker, TEXT("PWD"));
  shell_spend(walker->arena, folder.text.size + value->text.size);
  char *path = shell_allocate(walker->arena, folder.text.size + value->text.size + 2);
  value->text = (struct text){path, path_fold(path, folder.text, value->text)};
  value->assumed |= folder.assumed;
}

/* zsh's :h, :t, :r, :e and :a. :A also follows links, which cannot be seen here. */
static bool modify(struct walker *walker, struct text modifiers, struct shell_word *value) {
  if (value->glob || !text_known(value->text)) return false;
  for (; modifiers.size; modifiers = text_after(modifiers, 2)) {
    struct text modifier = text_until(modifiers, 2), text = value->text;
    if (!text_among(modifier, ":h :t :r :e :a :A") || !text_known(text)) return false;
    shell_spend(walker->arena, text.size);
    if (text_among(modifier, ":a :A")) make_absolute(walker, value);
    if (text_is(modifier, ":A")) value->assumed = true;
    if (text_is(modifier, ":h")) value->text = shell_folder_name(text);
    if (text_is(modifier, ":t")) value->text = shell_last_name(text);
    if (text_is(modifier, ":r")) value->text = without_extension(text);
    if (text_is(modifier, ":e")) value->text = text_after(text, without_extension(text).size + 1);
  }
  return true;
}

enum operation { NO_OPERATION, CHOICE, TRIM, MODIFIERS, SUBSTRING, OTHER_TEXT, NOT_FOLLOWED };

static enum operation operation_of(const struct parameter *parameter) {
  struct text text = parameter->operation;
  if (!text.size) return NO_OPERATION;
  bool has_colon = text.data[0] == ':' && text.size > 1;
  if (shell_byte_in(text.data[has_colon], "-=?+")) return CHOICE;
  if (shell_byte_in(text.data[0], "#%")) return TRIM;
  if (has_colon && is_zsh(parameter) && text_has_only(text, ":htreaAlucqQP")) return MODIFIERS;
  if (has_colon) return is_zsh(parameter) && shell_leading_name(text_after(text, 1)).size ? NOT_FOLLOWED : SUBSTRING;
  if (text.data[0] == '/') return OTHER_TEXT;
  bool changes_spelling = shell_byte_in(text.data[0], "^,") || text_among(text, "@Q @U @u @L @E");
  return changes_spelling && !is_zsh(parameter) ? OTHER_TEXT : NOT_FOLLOWED;
}

static bool add_known(const struct parameter *parameter, enum operation operation) {
  if (add_whole_list(parameter)) return true;
  struct shell_word value;
  enum presence presence = find_value(parameter, &value);
  if (presence == NOT_KNOWN) return false;
  bool is_known = operation == NO_OPERATION;
  if (operation == CHOICE) is_known = choose(parameter, presence, &value);
  if (operation == TRIM) is_known = trim(parameter, &value);
  if (operation == MODIFIERS) is_known = modify(parameter->walker, parameter->operation, &value);
  if (is_known) expansion_add_parameter(parameter->expansion, &value, parameter->quoted);
  return is_known;
}

static void add_unknown(const struct parameter *parameter, bool may_be_list) {
  expansion_add_unknown(parameter->expansion);
  parameter->expansion->word.splits |= !parameter->quoted || may_be_list;
}

static void add_length(struct parameter *parameter) {
  take_name(parameter);
  take_subscript(parameter);
  if (parameter->operation.size) doubt(parameter, "is an expansion that luahook cannot follow");
  note_environment_uses(parameter, false);
  expansion_add_value(parameter->expansion, &(struct shell_word){.text = SHELL_UNKNOWN, .shape = SHAPE_COUNT}, true);
}

/* Takes those of zsh's flags which only split, join, sort or quote, and the name after them. */
static bool take_flags(struct parameter *parameter) {
  struct text text = parameter->operation;
  struct text flags = text_until(text, text_starts_with(text, "(") ? text_find(text, ')') + 1 : 1);
  if (!is_zsh(parameter) || !text_has_only(flags, "()=+^@fFkvoOnuULCqQ")) return false;
  parameter->operation = text_after(text, flags.size);
  take_name(parameter);
  return parameter->name.size > 0;
}

static void follow_substring(const struct parameter *parameter) {
  struct text rest = text_after(parameter->operation, 1);
  for (struct text number; text_split(&rest, ':', &number);) follow_inner_arithmetic(parameter, number);
}

void expand_parameter(struct expansion *expansion, const struct syntax_part *part) {
  struct walker *walker = expansion->walker;
  struct parameter parameter = {expansion, walker, part, part->text, .quoted = part->quoting != SHELL_BARE};
  struct state before = walker->state;
  parameter.inner = expand_aside(walker, part->inner);
  merge_into_state(walker, before); /* The shell may not need what follows the name. */
  parameter.operation = parameter.inner.word.text;
  if (text_is(parameter.name, "#") && parameter.operation.size) {
    add_length(&parameter);
    return;
  }
  bool has_flags = !parameter.name.size;
  if (has_flags ? !take_flags(&parameter) : text_is(parameter.name, "!") && parameter.operation.size) {
    doubt(&parameter, "may run a command, or stand for any variable");
    add_unknown(&parameter, true);
    return;
  }
  take_subscript(&parameter);
  enum operation operation = operation_of(&parameter);
  if (operation == SUBSTRING) follow_substring(&parameter);
  if (operation == NOT_FOLLOWED) doubt(&parameter, "is an expansion that luahook cannot follow");
  struct text sign = text_until(text_after(parameter.operation, text_starts_with(parameter.operation, ":")), 1);
  note_environment_uses(&parameter, !text_is(sign, "+"));
  if (!has_flags && add_known(&parameter, operation)) return;
  bool may_be_list = has_flags || text_is(parameter.name, "@") || text_is(parameter.subscript, "[@]");
  may_be_list |= parameter.inner.holds_list;
  add_unknown(&parameter, may_be_list);
  expansion->holds_list |= may_be_list;
  if (!text_is(sign, "=")) return;
  list_assignment(walker, parameter.name);
  variable_note_copies(walker, parameter.name, walker->environment_uses);
}
