/* Sees through wrappers and shells to the commands that they run. */
#include "shell/options.h"
#include "shell/walker.h"

static struct shell_words words_after(struct shell_words words, size_t count) {
  return count < words.count ? (struct shell_words){words.items + count, words.count - count} : (struct shell_words){0};
}

/* Where no shell is named, the text's `#!` line says which one reads it. Other programs give text to `sh`. */
static enum shell_dialect dialect_of_new_shell(const struct walker *walker, struct text text) {
  const struct shell_command *parent = walker->surroundings.parent;
  struct text named = text_starts_with(text, "#!") ? text_until(text, text_find(text, '\n')) : TEXT("");
  if (parent && parent->known->role == ROLE_SHELL) named = parent->program;
  if (text_contains(named, "zsh")) return SHELL_ZSH;
  return text_contains(named, "bash") ? SHELL_BASH : SHELL_POSIX;
}

void launch_named_shell(struct walker *walker, const struct shell_word *text, const struct shell_word *name,
                        struct shell_words arguments) {
  struct walker outer = *walker;
  const struct shell_command *parent = walker->surroundings.parent;
  bool is_given_text = parent && parent->known->role == ROLE_SHELL && shell_find_option(parent, "-c");
  variables_enter_new_shell(walker);
  variable_set(walker, TEXT("@"), arguments, false);
  if (parent && arguments.count) variable_note_copies(walker, TEXT("@"), parent->environment_uses);
  if (name) variable_set_word(walker, TEXT("0"), *name, false);
  walker->state.functions = 0;
  walker->surroundings.dialect = dialect_of_new_shell(walker, text->text);
  walker->surroundings.script_name = is_given_text ? NULL : name;
  walker->surroundings.in_function = walker->surroundings.in_loop = false;
  walk_text(walker, text);
  walker->state = outer.state;
  walker->surroundings = outer.surroundings;
  walker->jumped = outer.jumped;
  walker->locals = outer.locals;
  walker->restricted = outer.restricted;
}

void launch_shell(struct walker *walker, const struct shell_word *text, struct shell_words arguments) {
  launch_named_shell(walker, text, NULL, arguments);
}

void launch_with_arguments(struct walker *walker, struct text start, struct shell_words arguments) {
  struct shell_word halves[] = {{.text = start}, {.text = TEXT("\"$@\"")}};
  launch_shell(walker, keep_word(walker, join_words(walker, (struct shell_words){halves, 2})), arguments);
}

/* Takes the input for a shell to run, so that the commands in it do not read it again. */
static const struct shell_word *take_input(struct walker *walker) {
  const struct shell_word *text = walker->surroundings.input;
  const struct shell_command *feeder = walker->surroundings.feeder;
  walker->surroundings.input = NULL;
  walker->surroundings.feeder = NULL;
  if (!text && feeder) list_unseen(walker, feeder);
  return text;
}

void launch_input(struct walker *walker, struct shell_words arguments) {
  const struct shell_word *text = take_input(walker);
  if (text) launch_shell(walker, text, arguments);
}

/* The text in a script file, where the file is standard input or a process substitution. Others are not looked into. */
static const struct shell_word *script_text(struct walker *walker, const struct shell_word *file) {
  if (text_among(file->text, "- /dev/stdin /dev/fd/0 /proc/self/fd/0")) return take_input(walker);
  if (!text_starts_with(file->text, "/dev/fd/")) return NULL;
  if (!file->content && file->feeder) list_unseen(walker, file->feeder);
  return file->content;
}

static void run_shell(struct walker *walker, const struct shell_command *command) {
  struct shell_words operands = shell_trailing_words(command);
  if (shell_find_option(command, "-c")) {
    if (operands.count) launch_named_shell(walker, operands.items, shell_operand(command, 1), words_after(operands, 2));
  } else if (!operands.count || shell_find_option(command, "-s")) {
    launch_input(walker, operands);
  } else {
    const struct shell_word *text = script_text(walker, operands.items);
    if (text) launch_shell(walker, text, words_after(operands, 1));
  }
}

static void run_source(struct walker *walker, struct shell_words operands) {
  const struct shell_word *text = operands.count ? script_text(walker, operands.items) : NULL;
  if (text) walk_text(walker, text);
}

static void run_joined(struct walker *walker, const struct shell_program *program, struct shell_words words) {
  const struct shell_word *text = keep_word(walker, join_words(walker, words));
  if (program->traits & SAME_SHELL)
    walk_text(walker, text);
  else
    launch_shell(walker, text, (struct shell_words){0});
}

/* The text runs later, when any variable may have another value. Some traps run between any two commands. */
static void run_trap(struct walker *walker, struct shell_words operands) {
  if (operands.count < 2 || text_is(operands.items[0].text, "-") || !operands.items[0].text.size) return;
  for (size_t i = 1; i < operands.count; i++)
    if (!text_among(operands.items[i].text, "0 EXIT HUP INT QUIT TERM SIGHUP SIGINT SIGQUIT SIGTERM"))
      list_doubt(walker, operands.items[i].text, "is a trap that may change what later commands do");
  SHELL_PUSH(walker->arena, walker->traps, operands.items[0]);
  variables_assume_all(walker, true);
  walk_text(walker, operands.items);
}

static struct state run_wrapped(struct walker *walker, const struct shell_program *program, struct shell_words words) {
  struct shell_pairs assignments = {0};
  for (; program->traits & TAKES_ASSIGNMENTS && words.count; words = words_after(words, 1)) {
    struct text word = words.items[0].text, name = text_until(word, text_find(word, '='));
    if (name.size == word.size && (text_known(word) || words.count == 1 || word.size > 1)) break;
    struct shell_pair pair = {name, name.size < word.size ? text_after(word, name.size + 1) : SHELL_UNKNOWN};
    SHELL_PUSH(walker->arena, assignments,
               pair); /* A word that is all unknown may be some, as in env $(cat file) make. */
  }
  if (assignments.count) walker->script->only_commands = false;
  return run_words(walker, words, assignments);
}

/* Runs the values of the options that take shell text, and says whether there were any. */
static bool run_text_options(struct walker *walker, const struct shell_command *command) {
  bool found = false;
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (!option->value || !shell_option_among(command, option, shell_option_lister(option)->shell_text)) continue;
    found = true;
    if (option->owner->traits & TEXT_LEADS)
      launch_with_arguments(walker, option->value->text, shell_trailing_words(command));
    else
      launch_shell(walker, option->value, (struct shell_words){0});
  }
  return found;
}

static void run_each(struct walker *walker, const struct shell_command *command) {
  for (size_t i = 0; i < command->operands.count; i++)
    launch_shell(walker, shell_operand(command, i), (struct shell_words){0});
}

static void run_after_dashes(struct walker *walker, struct shell_words words) {
  while (words.count && !text_among(words.items[0].text, "-- -c --command")) words = words_after(words, 1);
  run_words(walker, words_after(words, 1), (struct shell_pairs){0});
}

static bool is_described(const struct walker *walker, struct text program) {
  return shell_program_named(walker->request->find_program, program)->name != NULL;
}

/* The listed program that a variable such as $GIT or ${SHELL:-sh} is named after, or nothing. */
static struct text namesake_of(struct walker *walker, struct text written) {
  size_t start = 0, end;
  while (start < written.size && shell_byte_in(written.data[start], "\"${")) start++;
  for (end = start; end < written.size && shell_is_name_byte(written.data[end]);) end++;
  struct text name = text_lower(walker->arena, text_after(text_until(written, end), start));
  if (text_is(name, "shell")) return TEXT("sh");
  return is_described(walker, name) ? name : TEXT("");
}

static void run_as(struct walker *walker, struct text program, struct shell_words arguments) {
  struct shell_words words = {0};
  SHELL_PUSH(walker->arena, words, path_of_program(walker, program));
  for (size_t i = 0; i < arguments.count; i++) SHELL_PUSH(walker->arena, words, arguments.items[i]);
  run_words(walker, words, (struct shell_pairs){0});
}

/* An unknown first word is taken for the program that it is named after, or else for a wrapper of a listed one. */
static void run_after_unknown(struct walker *walker, const struct shell_command *command) {
  const struct shell_word *first = command->words.items;
  if (!text_equal(first->text, SHELL_UNKNOWN)) return;
  struct shell_words rest = words_after(command->words, 1);
  struct text namesake = namesake_of(walker, first->written);
  if (namesake.size)
    run_as(walker, namesake, rest);
  else if (rest.count && is_described(walker, shell_program_name(walker->arena, rest.items[0].text)))
    run_words(walker, rest, (struct shell_pairs){0});
}

static void enter(struct walker *walker, const struct shell_command *command) {
  walker->surroundings.parent = command;
  if (command->subcommand->remote) walker->surroundings.remote = true;
  if (command->subcommand->remote || command->subcommand->traits & ELSEWHERE) change_folder(walker, NULL);
  if (command->subcommand->remote) follow_folder_options(walker, command); /* They name a folder over there. */
}

/* A file that is sourced has its own name, and its own arguments if it is given any. One that cannot be read may set
 * any variable. */
static void launch_source(struct walker *walker, struct shell_command *command, struct shell_words operands) {
  size_t commands = walker->script->commands.count;
  walker->surroundings.script_name = operands.items;
  walker->surroundings.in_function = false;
  if (walker->surroundings.dialect == SHELL_ZSH) variable_forget(walker, TEXT("0"));
  if (operands.count > 1) variable_set(walker, TEXT("@"), words_after(operands, 1), false);
  if (walker->request->examine) walker->request->examine(walker, command);
  run_source(walker, operands);
  if (operands.count > 1) variable_forget(walker, TEXT("@"));
  if (walker->script->commands.count == commands) variables_assume_all(walker, false);
}

struct state launch(struct walker *walker, struct shell_command *command) {
  const struct shell_program *program = command->subcommand;
  struct shell_words trailing = shell_trailing_words(command);
  enter(walker, command);
  if (program->role == ROLE_SOURCE) {
    launch_source(walker, command, trailing);
    return walker->state;
  }
  if (command->known->role == ROLE_GIT) read_git_settings(walker, command);
  if (walker->request->examine) walker->request->examine(walker, command);
  if (!command->program.size) run_after_unknown(walker, command);
  if (command->known->role == ROLE_GIT) launch_git(walker, command);
  if (shell_is_inert(command)) return walker->state;
  if (run_text_options(walker, command) && program->role != ROLE_EACH) return walker->state;
  if (program->traits & RUNS_INPUT && (!trailing.count || program->role == ROLE_NONE)) launch_input(walker, trailing);
  switch (program->role) {
  case ROLE_WRAPPER: return run_wrapped(walker, program, trailing);
  case ROLE_JOINER: run_joined(walker, program, trailing); break;
  case ROLE_REPEATER: launch_repeated(walker, trailing); break;
  case ROLE_EACH: run_each(walker, command); break;
  case ROLE_AFTER_DASHES: run_after_dashes(walker, command->words); break;
  case ROLE_SHELL: run_shell(walker, command); break;
  case ROLE_TRAP: run_trap(walker, trailing); break;
  case ROLE_XARGS: launch_xargs(walker, command); break;
  case ROLE_PARALLEL: launch_parallel(walker, command); break;
  case ROLE_FIND: launch_find(walker, command); break;
  default: break;
  }
  return walker->state;
}
