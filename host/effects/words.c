/* Words and variables that could make a command do something other than what its description says. */
#include "base/glob.h"
#include "effects/analysis.h"
#include "os/path.h"
#include "shell/options.h"

#include <stdlib.h>

/* These change only how a program talks. */
static const char HARMLESS_VARIABLES[] = "LANG LANGUAGE LC_* TZ TERM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR "
                                         "CLICOLOR_FORCE CI DEBUG VERBOSE";

/* These change how the shell itself reads or finds commands, whether or not they are exported. */
static const char SHELL_VARIABLES[] =
    "PATH CDPATH IFS HOME PWD OLDPWD TMPDIR ENV GLOBIGNORE GLOBSORT EXECIGNORE BASH* "
    "SHELLOPTS POSIXLY_CORRECT PS4 PROMPT_COMMAND FUNCNEST HISTFILE "
    "RANDOM SRANDOM OPTIND HISTCMD SECONDS LINENO DIRSTACK FPATH NULLCMD READNULLCMD ZDOTDIR";

/* The agent's shell often exports these though the hook's environment lacks them, so an assignment reaches programs. */
static const char OFTEN_EXPORTED[] = "GIT_* PAGER MANPAGER EDITOR VISUAL BROWSER LESS* SHELL XDG_* SSH_* LD_* DYLD_* "
                                     "NODE_* NPM_* PYTHON* VIRTUAL_ENV RUBY* GEM_* PERL5* JAVA_* CARGO_* RUST* "
                                     "GOFLAGS GOPATH GOROOT RIPGREP_CONFIG_PATH http_proxy https_proxy";

/* Only zsh gives these a meaning. Some are integers, so that a value is read as arithmetic. */
static const char ZSH_VARIABLES[] =
    "path cdpath fpath module_path manpath commands functions aliases galiases saliases "
    "options argv status pipestatus dirstack nameddirs histchars "
    "chpwd_functions zshexit_functions TMPPREFIX MODULE_PATH HISTSIZE SAVEHIST SHLVL "
    "COLUMNS LINES ERRNO KEYTIMEOUT LISTMAX MAILCHECK TRY_BLOCK_* USERNAME GID EGID";

enum { MOST_CHANGES_COMPARED = 256 };

static bool program_expects(const struct shell_program *program, struct text variable) {
  for (; program; program = program->parent)
    if (shell_name_listed(variable, json_plain_text(json_get(program->description, "variables")))) return true;
  return false;
}

static bool is_exported_already(struct examination *examination, struct text name) {
  return shell_name_listed(name, text_of(OFTEN_EXPORTED)) || getenv(keep_text(examination->arena, name).data) != NULL;
}

static void examine_assignment(struct examination *examination, struct text name, bool exported) {
  const struct shell_command *command = examination->command;
  bool is_special = command->dialect == SHELL_ZSH && shell_name_listed(name, text_of(ZSH_VARIABLES));
  if (!is_special && shell_name_listed(name, text_of(HARMLESS_VARIABLES))) return;
  if (program_expects(command->subcommand, name) || program_expects(command->known, name)) return;
  bool matters = exported || is_special || shell_name_listed(name, text_of(SHELL_VARIABLES));
  if (matters || is_exported_already(examination, name))
    add_unknown(examination, "variable", name, "is a variable that may change what a program does");
}

/* `word` names a variable, perhaps with a value after it. The shell runs the commands in a subscript. */
static void examine_named_variable(struct examination *examination, const struct shell_word *word, bool exported) {
  struct text target = text_until(word->text, text_find(word->text, '=')), name = shell_leading_name(target);
  struct text rest = text_after(target, name.size);
  if ((rest.size && !text_is(rest, "+")) || (word->glob && target.size == word->text.size))
    add_unknown(examination, "variable", target, "is no plain name, and a subscript may run a command");
  else
    examine_assignment(examination, name, exported);
}

static void examine_declarations(struct examination *examination) {
  const struct shell_command *command = examination->command;
  bool exports = command->known->traits & EXPORTS || shell_find_option(command, "-x");
  if (command->dialect == SHELL_ZSH && shell_find_option(command, "-F"))
    add_unknown(examination, "variable", TEXT("-F"), "makes zsh read a value as arithmetic");
  size_t first = text_is(command->program, "getopts") ? 1 : 0, end = first ? 2 : command->operands.count;
  for (size_t i = first; i < end && i < command->operands.count; i++)
    examine_named_variable(examination, shell_operand(command, i), exports);
}

/* `read -a NAME` and `printf -v NAME`. */
static void examine_variable_options(struct examination *examination, const char *names) {
  const struct shell_command *command = examination->command;
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (option->value && shell_option_among(command, option, names))
      examine_named_variable(examination, option->value, false);
  }
}

/* %n assigns to a variable, and zsh reads the argument of a numeric directive as arithmetic. */
static void examine_format(struct examination *examination) {
  const struct shell_command *command = examination->command;
  struct text format = command->operands.count ? shell_operand(command, 0)->text : TEXT("");
  bool takes_number = false, assigns = !text_known(format) && command->operands.count > 1;
  for (size_t i = 0; i < format.size; i++) {
    if (format.data[i] != '%') continue;
    for (i++; i < format.size && shell_byte_in(format.data[i], "-+ #'.*$0123456789hlLjzt"); i++)
      takes_number |= format.data[i] == '*';
    assigns |= i < format.size && format.data[i] == 'n';
    takes_number |= i < format.size && !shell_byte_in(format.data[i], "%sbqc");
  }
  bool is_arithmetic = false;
  for (size_t i = 1; takes_number && command->dialect == SHELL_ZSH && i < command->operands.count; i++)
    is_arithmetic |= !(word_shape(shell_operand(command, i)) & SHAPE_NUMBER);
  if (assigns || is_arithmetic) add_unknown(examination, "variable", format, "is a format that may set a variable");
}

/* zsh reads the argument of `exit`, `return`, `shift` and `break` as arithmetic. */
static void examine_counts(struct examination *examination) {
  const struct shell_command *command = examination->command;
  for (size_t i = 1; command->dialect == SHELL_ZSH && i < command->words.count; i++)
    if (!(word_shape(&command->words.items[i]) & SHAPE_NUMBER))
      add_unknown(examination, "word", command->words.items[i].text, "is arithmetic that may run a command");
}

static bool prints_its_words(const struct shell_command *command) {
  enum shell_role role = command->known->role;
  return role == ROLE_ECHO || role == ROLE_PRINTF || role == ROLE_CAT || role == ROLE_TEE ||
         text_is(command->program, "print");
}

void examine_variables(struct examination *examination) {
  const struct shell_command *command = examination->command;
  enum shell_role role = command->known->role;
  for (size_t i = 0; i < command->assignments.count; i++) {
    struct text name = command->assignments.items[i].name;
    if (role != ROLE_READ || !text_is(name, "IFS")) examine_assignment(examination, name, command->words.count > 0);
  }
  if (role == ROLE_DECLARE || role == ROLE_READ || role == ROLE_ASSIGN) examine_declarations(examination);
  if (role == ROLE_READ) examine_variable_options(examination, "-a");
  if (role == ROLE_PRINTF) examine_variable_options(examination, "-v");
  if (role == ROLE_PRINTF) examine_format(examination);
  if (role == ROLE_SHIFT || role == ROLE_BREAK || role == ROLE_RETURN || role == ROLE_EXIT) examine_counts(examination);
  for (size_t i = 0; i < command->environment_uses.count; i++) {
    const struct shell_environment_use *use = &command->environment_uses.items[i];
    bool is_printed = use->as_input || prints_its_words(command);
    struct text phrase = is_printed ? TEXT("read environment:{}") : TEXT("read:use environment:{}");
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
  if (word_shape(word) & SHAPE_NO_DASH) return false;
  return position == AS_OPERAND && word->text.data[0] == '\0';
}

/* Whether an earlier command of the call may have made a file that the glob matches, which the disk does not show. */
static bool may_match_new_file(struct examination *examination, const struct shell_word *word) {
  const struct analysis *analysis = examination->analysis;
  if (!examination->earlier_changes) return false;
  if (examination->earlier_changes > MOST_CHANGES_COMPARED) return true;
  struct text pattern = resolve_word(examination, examination->command->shell_folder, word->text);
  for (size_t i = 0; i < examination->earlier_changes; i++) {
    struct text path = analysis->changed.items[i].path, patterns = pattern, name, wanted;
    bool matches = text_known(path);
    while (matches && text_split(&path, '/', &name) && text_split(&patterns, '/', &wanted))
      matches = text_equal(wanted, name) || (text_has_any(wanted, "*?[") && glob_match_name(wanted, name));
    shell_spend(examination->arena, 1);
    if (matches) return true;
  }
  return false;
}

void examine_matches(struct examination *examination, const struct shell_word *word) {
  if (!word->glob || !text_known(word->text)) return;
  const struct word_notes *notes = expand_glob(examination, word);
  bool may_split = word->splits && notes->too_wide;
  for (size_t i = 0; word->splits && i < notes->matches.count; i++)
    may_split |= text_has_any(notes->matches.items[i], " \t\n*?[");
  if (may_split) add_unknown(examination, "word", word->text, "may match a name that is then split into several words");
  if (!notes->too_wide && may_match_new_file(examination, word))
    add_unknown(examination, "word", word->text, "may match a file that the call has just made");
}

static bool is_only_printed(const struct shell_command *command, const struct shell_word *word) {
  return command->known->role == ROLE_PRINTF && command->operands.count && word > shell_operand(command, 0);
}

static void examine_glob(struct examination *examination, const struct shell_word *word, bool options_ended) {
  const struct word_notes *notes = expand_glob(examination, word);
  bool only_prints = examination->command->subcommand->traits & ANY_WORDS;
  bool starts_elsewhere = !text_equal(examination->command->folder, examination->command->shell_folder);
  bool has_effect_on_matches = notes->takes_many && !notes->is_text && !starts_elsewhere;
  /* The loop has listed the names already. */
  if (!has_effect_on_matches && !word->matched_in.size)
    add_on_word(examination, (struct effect){EFFECT_READ, TEXT("names"), .listing = true}, word,
                examination->command->shell_folder);
  if (only_prints) return;
  examine_matches(examination, word);
  bool may_start_with_dash = notes->too_wide && shell_byte_in(word->text.data[0], "*?[(");
  for (size_t i = 0; i < notes->matches.count; i++)
    if (text_starts_with(notes->matches.items[i], "-")) may_start_with_dash = true;
  if (may_start_with_dash && !options_ended)
    add_unknown(examination, "word", word->text, "may match a file whose name would be taken for an option");
  else if (!notes->takes_many && !is_only_printed(examination->command, word) &&
           (notes->matches.count || notes->too_wide))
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
    if (positions[i] == PASSED_ON && word->glob && !text_equal(command->folder, command->shell_folder))
      add_unknown(examination, "word", word->text, "is matched in one folder and used in another");
    if (positions[i] == PASSED_ON) continue;
    if (positions[i] == AS_OPTION && text_is(word->text, "--")) options_ended = command->known->role != ROLE_FIND;
    if (word->glob && text_known(word->text)) examine_glob(examination, word, options_ended);
    if (takes_any && i > 0 && !(word->assumed && json_get(command->subcommand->description, "inspect"))) continue;
    if (is_only_printed(command, word)) continue;
    if (command->subcommand->traits & OPTIONS_FIRST && i > last_leading_word(command)) options_ended = true;
    bool is_open = !text_known(word->text) &&
                   (word->splits || word->glob || (!options_ended && may_be_option(command, word, positions[i])));
    if (is_open || word->assumed)
      add_unknown(examination, "word", word->written.size ? word->written : word->text, "is known only at run time");
  }
}
