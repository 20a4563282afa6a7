#include "shell/options.h"

#include <string.h>

enum { UNLISTED = 0, NO_VALUE = ' ' };

/* The mark that follows `name` in the program's list. With `whole` off, `name` may be the start of an option. */
static char find_mark(const struct shell_program *program, struct text name, bool whole) {
  struct text rest = text_of(program->options);
  for (struct text entry; text_split(&rest, ' ', &entry);) {
    char last = entry.data[entry.size - 1];
    bool marked = last == '=' || last == '?' || last == '.' || last == ';';
    if (entry.size - marked < name.size || (whole && entry.size - marked != name.size)) continue;
    if (memcmp(entry.data, name.data, name.size) == 0) return (char)(marked ? last : NO_VALUE);
  }
  return UNLISTED;
}

static bool may_be_abbreviation(const struct shell_program *program, struct text name) {
  return program->traits & ABBREVIATES && name.size > 2 && text_starts_with(name, "--") &&
         !find_mark(program, name, true);
}

struct sorter {
  struct shell_arena *arena;
  struct shell_command *command;
  size_t next;
  size_t operands; /* Since the last subcommand. */
  bool options_ended;
};

static const struct shell_word *word_after(struct shell_arena *arena, const struct shell_word *word, size_t offset) {
  struct shell_word *tail = SHELL_NEW(arena, struct shell_word);
  *tail = (struct shell_word){.text = text_after(word->text, offset), .feeder = word->feeder};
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
static void add_option(struct sorter *sorter, struct shell_option option, char mark, size_t attached) {
  struct shell_command *command = sorter->command;
  option.word = sorter->next - 1;
  option.owner = command->subcommand;
  if (attached)
    option.value = word_after(sorter->arena, &command->words.items[option.word], attached);
  else if ((mark == '=' || mark == '.') && sorter->next < command->words.count)
    option.value = &command->words.items[sorter->next++];
  if (mark == ';') skip_embedded_command(sorter);
  option.word_after = sorter->next;
  sorter->next += mark == ';';
  sorter->options_ended = mark == '.';
  SHELL_PUSH(sorter->arena, command->options, option);
}

static void read_long_option(struct sorter *sorter, struct text word) {
  const struct shell_program *program = sorter->command->subcommand;
  struct text name = text_until(word, text_find(word, '='));
  char mark = find_mark(program, name, !may_be_abbreviation(program, name));
  add_option(sorter, (struct shell_option){.name = name}, mark, name.size < word.size ? name.size + 1 : 0);
}

static void read_bundle(struct sorter *sorter, struct text word) {
  uint64_t seen[4] = {0}; /* A letter that comes again adds nothing. */
  for (size_t i = 1; i < word.size && word.data[i]; i++) {
    unsigned char letter = (unsigned char)word.data[i];
    if (seen[letter / 64] >> (letter % 64) & 1) continue;
    seen[letter / 64] |= UINT64_C(1) << (letter % 64);
    char mark = find_mark(sorter->command->subcommand, (struct text){(char[]){'-', word.data[i]}, 2}, true);
    bool takes_rest = mark != UNLISTED && mark != NO_VALUE && i + 1 < word.size;
    add_option(sorter, (struct shell_option){.letter = word.data[i]}, mark, takes_rest ? i + 1 : 0);
    if (takes_rest) return;
  }
}

static void read_operand(struct sorter *sorter, struct text word) {
  struct shell_command *command = sorter->command;
  SHELL_PUSH(sorter->arena, command->operands, sorter->next - 1);
  const struct shell_program *subcommand = NULL;
  if (sorter->operands++ == 0) subcommand = shell_subcommand_named(command->subcommand, word);
  if (subcommand) {
    command->subcommand = subcommand;
    command->subcommand_words++;
    sorter->operands = 0;
    sorter->options_ended = false;
  } else if (command->subcommand->traits & OPTIONS_FIRST && sorter->operands > command->subcommand->skips) {
    sorter->options_ended = true;
  }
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
  } else if (word.data[1] == '-' || word.data[0] == '+' || program->traits & NO_BUNDLES) {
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

void shell_sort_words(struct shell_arena *arena, struct shell_command *command) {
  if (command->words.count) command->program = shell_program_name(arena, command->words.items[0].text);
  if (command->words.count && command->words.items[0].glob && text_has_any(command->program, "*?[("))
    command->program = TEXT("");
  command->known = command->subcommand = shell_program_named(command->program);
  struct sorter sorter = {.arena = arena, .command = command, .next = 1};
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

bool shell_option_among(const struct shell_command *command, const struct shell_option *option, const char *names) {
  struct text rest = text_of(names);
  for (struct text name; text_split(&rest, ' ', &name);)
    if (is_named(command, option, name)) return true;
  return false;
}

bool shell_option_is_listed(const struct shell_option *option) {
  return find_mark(option->owner, option->letter ? (struct text){(char[]){'-', option->letter}, 2} : option->name,
                   true);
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
