#include "shell/options.h"

#include <string.h>

/* How an option takes its value. A description writes this after the option's name. */
enum mark { UNLISTED, NO_VALUE, VALUE, TWO_VALUES, ATTACHED_VALUE, LAST_VALUE, EMBEDDED_COMMAND };

/* An item in a description's list of options. */
struct entry {
  struct text name;
  enum mark mark;
  bool is_prefix;
};

static bool take_suffix(struct text *name, char suffix) {
  bool has_suffix = name->size > 2 && name->data[name->size - 1] == suffix;
  name->size -= has_suffix;
  return has_suffix;
}

static struct entry read_entry(struct text written) {
  struct entry entry = {written, NO_VALUE};
  if (take_suffix(&entry.name, '='))
    entry.mark = take_suffix(&entry.name, '=') ? TWO_VALUES : VALUE;
  else if (take_suffix(&entry.name, '?'))
    entry.mark = ATTACHED_VALUE;
  else if (take_suffix(&entry.name, '.'))
    entry.mark = LAST_VALUE;
  else if (take_suffix(&entry.name, ';'))
    entry.mark = EMBEDDED_COMMAND;
  entry.is_prefix = entry.name.size > 1 && entry.name.data[entry.name.size - 1] == '*';
  entry.name.size -= entry.is_prefix;
  return entry;
}

static bool starts_with(struct text text, struct text start) { return text_equal(text_until(text, start.size), start); }

static bool is_number_option(struct text name) { return name.size > 1 && text_number(text_after(name, 1)) >= 0; }

/* The mark of `name` in the list. An option that is spelt out there beats one that a `*` takes. */
static enum mark mark_in_list(const char *list, struct text name) {
  enum mark by_prefix = UNLISTED;
  struct text rest = text_of(list);
  for (struct text written; text_split(&rest, ' ', &written);) {
    struct entry entry = read_entry(written);
    if (!entry.is_prefix && text_equal(entry.name, name)) return entry.mark;
    if (entry.is_prefix && !by_prefix && starts_with(name, entry.name)) by_prefix = entry.mark;
  }
  if (!by_prefix && is_number_option(name) && text_among(TEXT("-NUM"), list)) return NO_VALUE;
  return by_prefix;
}

/* `program`, or the nearest one above it, that lists `name`; or NULL. */
static const struct shell_program *lister_of(const struct shell_program *program, struct text name, enum mark *mark) {
  for (*mark = UNLISTED; program; program = program->parent)
    if ((*mark = mark_in_list(program->options, name))) break;
  return program;
}

static enum mark mark_of(const struct shell_program *program, struct text name) {
  enum mark mark;
  lister_of(program, name, &mark);
  return mark;
}

static enum mark mark_of_abbreviation(const struct shell_program *program, struct text name) {
  for (; program; program = program->parent) {
    struct text rest = text_of(program->options);
    for (struct text written; text_split(&rest, ' ', &written);)
      if (starts_with(read_entry(written).name, name)) return read_entry(written).mark;
  }
  return UNLISTED;
}

static bool may_be_abbreviation(const struct shell_program *program, struct text name) {
  return program->traits & ABBREVIATES && name.size > 2 && text_starts_with(name, "--") && !mark_of(program, name);
}

struct sorter {
  struct shell_arena *arena;
  shell_program_finder *find;
  struct shell_command *command;
  size_t next;
  size_t operands; /* Since the last subcommand. */
  bool options_ended;
  size_t after_unlisted; /* The word that follows the latest option which may or may not take a value. */
};

static const struct shell_word *word_after(struct shell_arena *arena, const struct shell_word *word, size_t offset) {
  struct shell_word *tail = SHELL_NEW(arena, struct shell_word);
  *tail = (struct shell_word){.text = text_after(word->text, offset), .feeder = word->feeder};
  tail->injected = word->injected;
  return tail;
}

/* find ends a command at `;`, or at a `+` right after `{}`. */
static void skip_embedded_command(struct sorter *sorter) {
  struct shell_words words = sorter->command->words;
  for (; sorter->next < words.count; sorter->next++) {
    struct text text = words.items[sorter->next].text;
    if (text_is(text, ";") || (text_is(text, "+") && text_is(words.items[sorter->next - 1].text, "{}"))) return;
  }
}

/* `attached` is where a value starts inside the option's own word, or 0. */
static void add_option(struct sorter *sorter, struct shell_option option, enum mark mark, size_t attached) {
  struct shell_command *command = sorter->command;
  option.word = sorter->next - 1;
  option.owner = command->subcommand;
  if (attached)
    option.value = word_after(sorter->arena, &command->words.items[option.word], attached);
  else if ((mark == VALUE || mark == TWO_VALUES || mark == LAST_VALUE) && sorter->next < command->words.count)
    option.value = &command->words.items[sorter->next++];
  if (mark == TWO_VALUES && sorter->next < command->words.count) sorter->next++;
  if (mark == EMBEDDED_COMMAND) skip_embedded_command(sorter);
  if (mark == UNLISTED && !attached) sorter->after_unlisted = sorter->next;
  option.word_after = sorter->next;
  sorter->next += mark == EMBEDDED_COMMAND;
  sorter->options_ended = mark == LAST_VALUE;
  SHELL_PUSH(sorter->arena, command->options, option);
}

static void read_long_option(struct sorter *sorter, struct text word) {
  const struct shell_program *program = sorter->command->subcommand;
  struct text name = text_until(word, text_find(word, '='));
  enum mark mark = mark_of(program, name);
  if (!mark && may_be_abbreviation(program, name)) mark = mark_of_abbreviation(program, name);
  /* A compiler has both -Wall and -Ifolder. */
  enum mark first_letter =
      !mark && word.size > 2 && word.data[1] != '-' ? mark_of(program, text_until(word, 2)) : UNLISTED;
  if (first_letter == ATTACHED_VALUE || (first_letter == VALUE && program->traits & ATTACHES)) {
    add_option(sorter, (struct shell_option){.letter = word.data[1]}, first_letter, 2);
    return;
  }
  add_option(sorter, (struct shell_option){.name = name}, mark, name.size < word.size ? name.size + 1 : 0);
}

static void read_bundle(struct sorter *sorter, struct text word) {
  uint64_t seen[4] = {0}; /* A letter that comes again adds nothing. */
  for (size_t i = 1; i < word.size && word.data[i]; i++) {
    unsigned char letter = (unsigned char)word.data[i];
    if (seen[letter / 64] >> (letter % 64) & 1) continue;
    seen[letter / 64] |= UINT64_C(1) << (letter % 64);
    enum mark mark = mark_of(sorter->command->subcommand, (struct text){(char[]){'-', word.data[i]}, 2});
    bool takes_rest = mark != UNLISTED && mark != NO_VALUE && i + 1 < word.size;
    add_option(sorter, (struct shell_option){.letter = word.data[i]}, mark, takes_rest ? i + 1 : 0);
    if (takes_rest) return;
  }
}

static bool names_subcommand(const struct sorter *sorter, struct text word) {
  const struct shell_program *subcommand = shell_subcommand_named(sorter->find, sorter->command->subcommand, word);
  return subcommand && !subcommand->takes_all_others;
}

/* In `helm --new-option prod uninstall`, the word after the option is its value, since a subcommand is still to come.
 */
static bool is_value_of_unlisted(const struct sorter *sorter, struct text word) {
  enum { WORDS_AHEAD = 8 };
  struct shell_words words = sorter->command->words;
  if (sorter->operands || sorter->after_unlisted != sorter->next - 1 || names_subcommand(sorter, word)) return false;
  for (size_t i = sorter->next; i < words.count && i < sorter->next + WORDS_AHEAD; i++)
    if (names_subcommand(sorter, words.items[i].text)) return true;
  return false;
}

static void read_operand(struct sorter *sorter, struct text word) {
  struct shell_command *command = sorter->command;
  if (is_value_of_unlisted(sorter, word)) {
    struct shell_option *option = &command->options.items[command->options.count - 1];
    option->value = &command->words.items[option->word_after++];
    return;
  }
  SHELL_PUSH(sorter->arena, command->operands, sorter->next - 1);
  const struct shell_program *subcommand = NULL;
  if (sorter->operands++ == 0) subcommand = shell_subcommand_named(sorter->find, command->subcommand, word);
  if (subcommand) {
    command->subcommand = subcommand;
    command->subcommand_words++;
    sorter->operands = 0;
    sorter->options_ended = false;
  } else if (command->subcommand->traits & OPTIONS_FIRST && sorter->operands > command->subcommand->skips) {
    sorter->options_ended = true;
  }
}

static bool is_one_option(const struct shell_program *program, struct text word) {
  if (word.data[1] == '-' || word.data[0] == '+' || program->traits & NO_BUNDLES) return true;
  return is_number_option(word) && mark_of(program, word) == NO_VALUE;
}

static void read_word(struct sorter *sorter) {
  const struct shell_program *program = sorter->command->subcommand;
  struct text word = sorter->command->words.items[sorter->next++].text;
  bool signed_word = word.size > 1 && (word.data[0] == '-' || (word.data[0] == '+' && program->role == ROLE_SHELL));
  if (!sorter->options_ended && text_is(word, "-") && program->traits & TAKES_ASSIGNMENTS) return; /* env's old -i */
  if (sorter->options_ended || !signed_word) {
    read_operand(sorter, word);
  } else if (text_is(word, "--")) {
    sorter->options_ended = program->role != ROLE_FIND;
  } else if (is_one_option(program, word)) {
    read_long_option(sorter, word);
  } else {
    read_bundle(sorter, word);
  }
}

struct text shell_program_name(struct shell_arena *arena, struct text path) {
  size_t start = path.size;
  while (start > 0 && path.data[start - 1] != '/' && path.data[start - 1] != '\\') start--;
  struct text name = text_lower(arena, text_after(path, start));
  if (name.size > 4 && text_is(text_after(name, name.size - 4), ".exe")) name.size -= 4;
  return text_known(name) ? name : TEXT("");
}

void shell_sort_words(struct shell_arena *arena, shell_program_finder *find, struct shell_command *command) {
  if (command->words.count) command->program = shell_program_name(arena, command->words.items[0].text);
  if (command->words.count && command->words.items[0].glob && text_has_any(command->program, "*?[("))
    command->program = TEXT("");
  command->known = command->subcommand = shell_program_named(find, command->program);
  struct sorter sorter = {.arena = arena, .find = find, .command = command, .next = 1};
  while (sorter.next < command->words.count) read_word(&sorter);
}

static bool is_named(const struct shell_command *command, const struct shell_option *option, struct text name) {
  if (option->letter) {
    if (name.size == 2) return name.data[0] == '-' && name.data[1] == option->letter;
    return text_equal(command->words.items[option->word].text, name); /* -name, to a program that is not listed */
  }
  if (!text_equal(text_until(name, option->name.size), option->name)) return false;
  return name.size == option->name.size || may_be_abbreviation(option->owner, option->name);
}

bool shell_option_in_list(const struct shell_command *command, const struct shell_option *option, struct text names) {
  for (struct text written; text_split(&names, ' ', &written);) {
    struct entry entry = read_entry(written);
    if (entry.is_prefix ? !option->letter && starts_with(option->name, entry.name)
                        : is_named(command, option, entry.name))
      return true;
  }
  return false;
}

bool shell_option_among(const struct shell_command *command, const struct shell_option *option, const char *names) {
  return shell_option_in_list(command, option, text_of(names));
}

static const struct shell_program *find_lister(const struct shell_option *option) {
  enum mark mark;
  if (option->letter) return lister_of(option->owner, (struct text){(char[]){'-', option->letter}, 2}, &mark);
  return lister_of(option->owner, option->name, &mark);
}

const struct shell_program *shell_option_lister(const struct shell_option *option) {
  const struct shell_program *lister = find_lister(option);
  return lister ? lister : option->owner;
}

static bool is_listed_opposite(const struct shell_option *option) {
  enum { LONGEST = 80 };
  struct text positive = text_after(option->name, option->name.size > 5 ? 5 : 0);
  if (!(option->owner->traits & NEGATES) || !text_starts_with(option->name, "--no-") || positive.size > LONGEST)
    return false;
  char name[LONGEST + 2] = "--";
  memcpy(name + 2, positive.data, positive.size);
  return mark_of(option->owner, (struct text){name, positive.size + 2}) != UNLISTED;
}

bool shell_option_is_listed(const struct shell_option *option) {
  return find_lister(option) || is_listed_opposite(option);
}

bool shell_is_inert(const struct shell_command *command) {
  for (const struct shell_program *program = command->subcommand; program; program = program->parent) {
    const struct shell_option *option = shell_find_option(command, program->inert);
    if (!option || shell_option_lister(option) != program) continue; /* A subcommand may give it another meaning. */
    /* `--dry-run=none` and `--dry-run=false` are no dry runs. */
    return !option->value || !text_among(option->value->text, "none false 0 no");
  }
  return false;
}

/* Whether `option` is the opposite of the long option `name`. */
static bool negates(const struct shell_option *option, struct text name) {
  if (!(option->owner->traits & NEGATES) || option->letter || !text_starts_with(name, "--")) return false;
  bool negative = text_starts_with(option->name, "--no-");
  if (negative == text_starts_with(name, "--no-")) return false;
  struct text given = text_after(option->name, negative ? 5 : 2), wanted = text_after(name, negative ? 2 : 5);
  return text_equal(given, may_be_abbreviation(option->owner, option->name) ? text_until(wanted, given.size) : wanted);
}

/* A letter is cancelled by the opposite of any long name that it was asked for with. */
static bool cancels(const struct shell_command *command, const struct shell_option *option,
                    const struct shell_option *earlier, const char *names) {
  struct text rest = text_of(names);
  for (struct text name; text_split(&rest, ' ', &name);)
    if (negates(option, name) && (earlier->letter || is_named(command, earlier, name))) return true;
  return false;
}

bool shell_option_counts(const struct shell_command *command, const struct shell_option *option, const char *names) {
  return (option->owner->role != ROLE_GIT || option->owner == command->subcommand) &&
         shell_option_among(command, option, names);
}

const struct shell_option *shell_find_option(const struct shell_command *command, const char *names) {
  enum { MOST_STANDING = 8 };
  const struct shell_option *standing[MOST_STANDING]; /* The latest ones that nothing has cancelled yet. */
  size_t count = 0;
  for (size_t i = 0; names && i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    size_t kept = 0;
    for (size_t k = 0; k < count; k++)
      if (!cancels(command, option, standing[k], names)) standing[kept++] = standing[k];
    count = kept;
    if (!shell_option_counts(command, option, names)) continue;
    count -= count == MOST_STANDING;
    standing[count++] = option;
  }
  return count ? standing[count - 1] : NULL;
}

const struct shell_word *shell_operand(const struct shell_command *command, size_t index) {
  return index < command->operands.count ? &command->words.items[command->operands.items[index]] : NULL;
}

struct shell_words shell_trailing_words(const struct shell_command *command) {
  size_t operand = command->subcommand_words + command->subcommand->skips;
  if (operand >= command->operands.count) return (struct shell_words){0};
  size_t first = command->operands.items[operand];
  return (struct shell_words){command->words.items + first, command->words.count - first};
}
