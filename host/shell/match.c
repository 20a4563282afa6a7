#include "shell/match.h"

#include "shell/options.h"

#include <string.h>

enum { LONGEST_PATTERN = 256 };

struct matcher {
  const struct shell_command *command;
  struct text rest;
  size_t operand, option;
  bool loose;
};

static bool next_word(struct text *rest, struct text *word) {
  while (text_split(rest, ' ', word))
    if (word->size) return true;
  return false;
}

const char *shell_pattern_problem(struct text pattern) {
  if (!text_trim(pattern).size) return "is empty";
  if (pattern.size >= LONGEST_PATTERN) return "is too long";
  if (text_has_any(pattern, "*|&;()<>$'\"\t\n") || !text_known(pattern))
    return "takes plain words such as \"git commit\", or a list of them; it is no glob or regex";
  return NULL;
}

static bool match_program(struct matcher *matcher, struct text wanted) {
  struct text program = matcher->command->program, path = matcher->command->words.items[0].text;
  if (text_equal(path, wanted)) return true;
  size_t start = wanted.size;
  while (start > 0 && wanted.data[start - 1] != '/') start--;
  wanted = text_after(wanted, start);
  if (!text_equal_ignoring_case(program, wanted)) return false;
  matcher->loose =
      start > 0 || !text_among(text_until(path, path.size - program.size), "/bin/ /usr/bin/ /usr/local/bin/");
  return true;
}

static bool has_letters(const struct shell_command *command, struct text bundle) {
  for (size_t i = 1; i < bundle.size; i++)
    if (!shell_find_option(command, (char[]){'-', bundle.data[i], '\0'})) return false;
  return bundle.data[1] != '-';
}

static bool match_option(struct matcher *matcher, struct text wanted) {
  char name[LONGEST_PATTERN] = {0};
  memcpy(name, wanted.data, text_find(wanted, '='));
  const struct shell_option *option = shell_find_option(matcher->command, name);
  if (!option) return has_letters(matcher->command, wanted);
  struct text value = text_after(wanted, strlen(name));
  if (value.size) return option->value && text_equal(option->value->text, text_after(value, 1));
  return !option->value || !next_word(&matcher->rest, &value) || text_equal(option->value->text, value);
}

/* A value may name another program, configuration or registry. */
static bool may_change_what_runs(const struct shell_command *command, const struct shell_option *option) {
  return option->value && !shell_option_among(command, option, option->owner->folder) &&
         !shell_option_among(command, option, option->owner->scope);
}

/* Passes the options before the word at `index`, and says whether the last of them may have taken that word. */
static bool may_be_value(struct matcher *matcher, size_t index) {
  const struct shell_command *command = matcher->command;
  bool may_take = false;
  for (; matcher->option < command->options.count; matcher->option++) {
    const struct shell_option *option = &command->options.items[matcher->option];
    if (option->word > index) break;
    bool is_listed = shell_option_is_listed(option);
    matcher->loose |= !is_listed || may_change_what_runs(command, option);
    may_take = !is_listed && !option->value && option->word + 1 == index && !command->subcommand_words;
  }
  return may_take;
}

static bool match_operand(struct matcher *matcher, struct text wanted) {
  const struct shell_command *command = matcher->command;
  while (matcher->operand < command->operands.count) {
    size_t index = command->operands.items[matcher->operand++];
    bool skippable = may_be_value(matcher, index);
    if (text_equal(command->words.items[index].text, wanted)) return true;
    if (!skippable) break;
  }
  return false;
}

static bool starts_with_words(const struct shell_command *command, struct text pattern) {
  size_t index = 0;
  for (struct text word; next_word(&pattern, &word); index++)
    if (index == command->words.count || !text_equal(command->words.items[index].text, word)) return false;
  return true;
}

enum shell_match shell_match(const struct shell_command *command, struct text pattern) {
  struct matcher matcher = {.command = command, .rest = pattern};
  struct text word;
  if (!command->program.size || !next_word(&matcher.rest, &word) || !match_program(&matcher, word))
    return SHELL_NO_MATCH;
  if (starts_with_words(command, pattern)) return SHELL_EXACT_MATCH;
  while (next_word(&matcher.rest, &word))
    if (!(word.size > 1 && word.data[0] == '-' ? match_option : match_operand)(&matcher, word)) return SHELL_NO_MATCH;
  return matcher.loose ? SHELL_LOOSE_MATCH : SHELL_EXACT_MATCH;
}
