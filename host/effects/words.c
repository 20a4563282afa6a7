/* Words and variables that could make a command do something other than what its description says. */
#include "effects/analysis.h"
#include "shell/options.h"

#include <stdlib.h>

/* These change only how a program talks. */
static const char HARMLESS_VARIABLES[] = "LANG LANGUAGE LC_* TZ TERM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR "
                                         "CLICOLOR_FORCE CI DEBUG VERBOSE";

/* These change how the shell itself reads or finds commands, whether or not they are exported. */
static const char SHELL_VARIABLES[] =
    "PATH CDPATH IFS HOME PWD OLDPWD TMPDIR ENV GLOBIGNORE GLOBSORT EXECIGNORE BASH* "
    "SHELLOPTS POSIXLY_CORRECT PS4 PROMPT_COMMAND FUNCNEST HISTFILE "
    "RANDOM SRANDOM OPTIND HISTCMD SECONDS LINENO path cdpath fpath FPATH module_path "
    "NULLCMD READNULLCMD ZDOTDIR commands functions aliases options";

static bool program_expects(const struct shell_program *program, struct text variable) {
  for (; program; program = program->parent)
    if (shell_name_listed(variable, json_plain_text(json_get(program->description, "variables")))) return true;
  return false;
}

static bool is_exported_already(struct examination *examination, struct text name) {
  return getenv(keep_text(examination->arena, name).data) != NULL;
}

static void examine_assignment(struct examination *examination, struct text name, bool exported) {
  const struct shell_command *command = examination->command;
  if (shell_name_listed(name, text_of(HARMLESS_VARIABLES))) return;
  if (program_expects(command->subcommand, name) || program_expects(command->known, name)) return;
  if (text_is(name, "IFS") && command->known->role == ROLE_READ) return;
  bool matters = exported || !text_known(name) || shell_name_listed(name, text_of(SHELL_VARIABLES));
  if (matters || is_exported_already(examination, name))
    add_unknown(examination, "variable", name, "is a variable that may change what a program does");
}

static void examine_declarations(struct examination *examination) {
  const struct shell_command *command = examination->command;
  bool exports = command->known->traits & EXPORTS || shell_find_option(command, "-x");
  for (size_t i = 0; i < command->operands.count; i++) {
    struct text word = shell_operand(command, i)->text;
    examine_assignment(examination, text_until(word, text_find(word, '=')), exports);
  }
}

static bool prints_its_words(const struct shell_command *command) {
  enum shell_role role = command->known->role;
  return role == ROLE_ECHO || role == ROLE_PRINTF || role == ROLE_CAT || role == ROLE_TEE;
}

void examine_variables(struct examination *examination) {
  const struct shell_command *command = examination->command;
  for (size_t i = 0; i < command->assignments.count; i++)
    examine_assignment(examination, command->assignments.items[i].name, command->words.count > 0);
  enum shell_role role = command->known->role;
  if (role == ROLE_DECLARE || role == ROLE_READ || role == ROLE_ASSIGN) examine_declarations(examination);
  for (size_t i = 0; i < command->environment_uses.count; i++) {
    const struct shell_environment_use *use = &command->environment_uses.items[i];
    struct text phrase = prints_its_words(command) ? TEXT("read environment:{}") : TEXT("read:use environment:{}");
    if (!use->whole) phrase = TEXT("read:names environment:{}");
    add_phrases(examination, phrase, &(struct shell_word){.text = use->name}, false);
  }
}

enum position { AS_OPTION, AS_VALUE, AS_OPERAND, PASSED_ON };

/* Where each word stands. What a wrapper passes on is examined with the command that gets it. */
static enum position *positions_in(struct examination *examination) {
  const struct shell_command *command = examination->command;
  enum position *positions = shell_allocate(examination->arena, command->words.count * sizeof *positions);
  for (size_t i = 0; i < command->operands.count; i++) positions[command->operands.items[i]] = AS_OPERAND;
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    for (size_t word = option->word + 1; word < option->word_after; word++)
      positions[word] = option->value ? AS_VALUE : PASSED_ON;
    bool has_attached_value = option->value && option->word_after == option->word + 1;
    if (has_attached_value && text_known(option->name)) positions[option->word] = AS_VALUE;
  }
  enum shell_role role = command->subcommand->role;
  size_t passed_on = role == ROLE_WRAPPER || role == ROLE_XARGS ? shell_trailing_words(command).count : 0;
  /* The first of them could still turn out to be an option of the wrapper, but then it is no known program either. */
  for (size_t i = 0; i < passed_on; i++) positions[command->words.count - 1 - i] = PASSED_ON;
  return positions;
}

/* Each path that find gives to -exec starts like one of its starting points, and is one word. */
static bool is_found_path(const struct shell_command *command, const struct shell_word *word) {
  return word->injected && word->feeder == command->parent && command->parent &&
         command->parent->known->role == ROLE_FIND;
}

static bool may_be_option(const struct shell_command *command, const struct shell_word *word, enum position position) {
  if (position == AS_OPTION) return true;
  if (text_starts_with(word->text, "/dev/fd/") || is_found_path(command, word)) return false;
  return position == AS_OPERAND && word->text.data[0] == '\0';
}

static void examine_glob(struct examination *examination, const struct shell_word *word, bool options_ended) {
  const struct word_notes *notes = expand_glob(examination, word);
  if (!notes->takes_many)
    add_on_word(examination, (struct effect){EFFECT_READ, TEXT("names"), .listing = true}, word,
                examination->command->shell_folder);
  if (examination->command->subcommand->traits & ANY_WORDS) return;
  bool may_start_with_dash = notes->too_wide && shell_byte_in(word->text.data[0], "*?[");
  for (size_t i = 0; i < notes->matches.count; i++)
    if (text_starts_with(notes->matches.items[i], "-")) may_start_with_dash = true;
  if (may_start_with_dash && !options_ended)
    add_unknown(examination, "word", word->text, "may match a file whose name would be taken for an option");
  else if (!notes->takes_many && (notes->matches.count || notes->too_wide))
    add_unknown(examination, "word", word->text, "matches files, so the program gets other words than this");
}

/* For a program whose options come first: the operand that ends them. */
static size_t last_leading_word(const struct shell_command *command) {
  return command->words.count - shell_trailing_words(command).count;
}

void examine_words(struct examination *examination) {
  const struct shell_command *command = examination->command;
  bool takes_any = command->subcommand->traits & ANY_WORDS;
  const enum position *positions = positions_in(examination);
  bool options_ended = false;
  for (size_t i = 0; i < command->words.count; i++) {
    const struct shell_word *word = &command->words.items[i];
    if (positions[i] == PASSED_ON) continue;
    if (positions[i] == AS_OPTION && text_is(word->text, "--")) options_ended = command->known->role != ROLE_FIND;
    if (word->glob && text_known(word->text)) examine_glob(examination, word, options_ended);
    if (takes_any && i > 0) continue;
    if (command->subcommand->traits & OPTIONS_FIRST && i > last_leading_word(command)) options_ended = true;
    bool is_open = !text_known(word->text) &&
                   (word->splits || word->glob || (!options_ended && may_be_option(command, word, positions[i])));
    if (is_open || word->assumed)
      add_unknown(examination, "word", word->written.size ? word->written : word->text, "is known only at run time");
  }
}
