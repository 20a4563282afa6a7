/* What Bash's own commands do to its variables and folder. */
#include "shell/options.h"
#include "shell/walker.h"

enum { DEEPEST_STACK = 8 };

static void apply_cd(struct walker *walker, const struct shell_word *target) {
  struct shell_word old = variable_word(walker, TEXT("PWD"));
  struct shell_word folder = target ? *target : variable_word(walker, TEXT("HOME"));
  if (text_is(folder.text, "-")) folder = variable_word(walker, TEXT("OLDPWD"));
  change_folder(walker, &folder);
  variable_set_word(walker, TEXT("OLDPWD"), old, true);
}

/* zsh has `cd old new` and `cd +1`. After `cd -P link`, a later `..` leads somewhere else than it seems to. */
static void apply_cd_command(struct walker *walker, const struct shell_command *command) {
  const struct shell_word *target = shell_operand(command, 0);
  bool is_zsh = command->dialect == SHELL_ZSH;
  apply_cd(walker, target);
  if (is_zsh && target && (command->operands.count > 1 || text_starts_with(target->text, "+")))
    change_folder(walker, NULL);
  else if (shell_find_option(command, "-P") || (!is_zsh && !text_is(command->program, "cd")))
    change_folder(walker, &(struct shell_word){.text = TEXT("."), .assumed = true});
}

static bool rotates_stack(const struct shell_command *command) {
  return command->options.count || (command->operands.count && text_starts_with(shell_operand(command, 0)->text, "+"));
}

static void lose_folder_and_stack(struct walker *walker) {
  change_folder(walker, NULL);
  variable_forget(walker, TEXT("DIRSTACK"));
}

/* DIRSTACK holds the latest folders that were pushed here, with its top last. */
static void apply_pushd(struct walker *walker, const struct shell_command *command) {
  if (!command->operands.count || rotates_stack(command)) {
    lose_folder_and_stack(walker);
    return;
  }
  const struct shell_value *old = variable_get(walker, TEXT("DIRSTACK"));
  struct shell_words stack = {0};
  for (size_t i = old && old->words.count == DEEPEST_STACK; old && i < old->words.count; i++)
    SHELL_PUSH(walker->arena, stack, old->words.items[i]);
  SHELL_PUSH(walker->arena, stack, variable_word(walker, TEXT("PWD")));
  variable_set(walker, TEXT("DIRSTACK"), stack, false);
  apply_cd(walker, shell_operand(command, 0));
}

static void apply_popd(struct walker *walker, const struct shell_command *command) {
  const struct shell_value *stack = variable_get(walker, TEXT("DIRSTACK"));
  if (!stack || !stack->words.count || rotates_stack(command)) {
    lose_folder_and_stack(walker);
    return;
  }
  apply_cd(walker, &stack->words.items[stack->words.count - 1]);
  variable_set(walker, TEXT("DIRSTACK"), (struct shell_words){stack->words.items, stack->words.count - 1}, false);
}

/* `declare -a name="(...)"` reads the value as the elements of an array, and runs what is in them. */
static bool may_be_read_as_array(const struct walker *walker, const struct shell_word *word, struct text value) {
  bool is_written_as_array = text_starts_with(text_after(word->written, text_find(word->written, '=')), "=(");
  bool may_open = value.size && (value.data[0] == '(' || value.data[0] == '\0');
  return walker->has_array && may_open && !is_written_as_array;
}

static void declare(struct walker *walker, const struct shell_command *command, const struct shell_word *word) {
  bool exports = command->known->traits & EXPORTS || shell_find_option(command, "-x");
  bool changes_values = shell_find_option(command, "-n -i -l -u -a -A -p -f -F");
  bool makes_local = !(command->known->traits & EXPORTS) && !text_is(command->program, "readonly");
  struct text target = text_until(word->text, text_find(word->text, '=')), name = shell_leading_name(target);
  struct shell_word value = {.text = text_after(word->text, target.size + 1), .feeder = word->feeder};
  value.assumed =
      word->assumed || word->glob || (text_is(command->program, "local") && !walker->surroundings.in_function);
  if (may_be_read_as_array(walker, word, value.text)) list_doubt(walker, target, "may be given an array as text");
  const struct shell_value *old = variable_get(walker, name);
  variable_note_copies(walker, name, command->environment_uses);
  variable_set_word(walker, name, value, exports);
  if (changes_values || name.size < target.size)
    variables_forget_named_in(walker, target);
  else if (target.size == word->text.size && old && !old->is_list && !old->may_be_inherited && !makes_local)
    variable_set_word(walker, name, old->words.items[0], exports);
  else if (target.size == word->text.size)
    variable_forget(walker, name);
  if (makes_local) walker->locals |= variable_bit(walker, name);
  if (text_is(command->program, "readonly") || shell_find_option(command, "-r -l -u"))
    walker->restricted |= variable_bit(walker, name);
}

static void apply_declare(struct walker *walker, const struct shell_command *command) {
  shell_spend(walker->arena, command->options.count * command->operands.count);
  if (shell_find_option(command, "-a -A")) walker->has_array = true;
  for (size_t i = 0; i < command->operands.count; i++) declare(walker, command, shell_operand(command, i));
  walker->script->only_commands = false;
}

static void forget_named(struct walker *walker, const struct shell_command *command) {
  for (size_t i = 1; i < command->words.count; i++) variables_forget_named_in(walker, command->words.items[i].text);
  for (size_t i = 0; i < command->options.count; i++)
    if (command->options.items[i].value) variables_forget_named_in(walker, command->options.items[i].value->text);
  walker->script->only_commands = false;
}

/* What is read into a single variable is some line of the feeder's output. */
static void apply_read(struct walker *walker, const struct shell_command *command) {
  forget_named(walker, command);
  if (shell_find_option(command, "-a")) walker->has_array = true;
  if (!command->feeder || command->operands.count != 1 || shell_find_option(command, "-u -n -N")) return;
  struct shell_word line = {.text = SHELL_UNKNOWN, .feeder = command->feeder};
  variable_set_word(walker, shell_operand(command, 0)->text, line, false);
}

static void apply_assign(struct walker *walker, const struct shell_command *command) {
  forget_named(walker, command);
  if (text_among(command->program, "mapfile readarray")) walker->has_array = true;
  for (size_t i = 0; text_is(command->program, "unset") && i < command->operands.count; i++)
    function_forget(walker, shell_operand(command, i)->text);
}

static void apply_set(struct walker *walker, const struct shell_command *command) {
  struct shell_words arguments = shell_trailing_words(command);
  struct text before = command->words.items[command->words.count - arguments.count - 1].text;
  bool only_unsets_options = arguments.count == 1 && text_starts_with(arguments.items[0].text, "+");
  if (shell_find_option(command, "-e")) variable_set_word(walker, CD_IS_CHECKED, (struct shell_word){0}, false);
  variable_note_copies(walker, TEXT("@"), command->environment_uses);
  if (text_is(before, "--"))
    variable_set(walker, TEXT("@"), arguments, false);
  else if (arguments.count && !only_unsets_options)
    variable_forget(walker, TEXT("@"));
}

static void apply_shift(struct walker *walker, const struct shell_command *command) {
  const struct shell_value *all = variable_get(walker, TEXT("@"));
  long count = command->words.count == 1 ? 1 : text_number(command->words.items[1].text);
  bool is_known = all && count >= 0 && (size_t)count <= all->words.count && command->words.count <= 2;
  is_known = is_known && !command->words.items[command->words.count - 1].assumed;
  for (long i = 0; is_known && i < count; i++)
    is_known = !all->words.items[i].glob && !all->words.items[i].splits && !all->words.items[i].assumed;
  if (is_known)
    variable_set(walker, TEXT("@"), (struct shell_words){all->words.items + count, all->words.count - (size_t)count},
                 false);
  else
    variable_forget(walker, TEXT("@"));
}

/* With a wrong argument, `exit` and `return` may do nothing. */
static void stop(struct walker *walker, const struct shell_command *command) {
  const struct shell_word *last = &command->words.items[command->words.count - 1];
  bool is_sure =
      command->words.count == 1 || (command->words.count == 2 && word_shape(last) & SHAPE_NUMBER && !last->splits);
  walker->state = state_at_most(walker->state, is_sure ? UNREACHED : UNLIKELY);
}

static void apply_role(struct walker *walker, const struct shell_command *command) {
  switch (command->known->role) {
  case ROLE_CD: apply_cd_command(walker, command); break;
  case ROLE_PUSHD: apply_pushd(walker, command); break;
  case ROLE_POPD: apply_popd(walker, command); break;
  case ROLE_DECLARE: apply_declare(walker, command); break;
  case ROLE_READ: apply_read(walker, command); break;
  case ROLE_ASSIGN: apply_assign(walker, command); break;
  case ROLE_SET: apply_set(walker, command); break;
  case ROLE_SHIFT: apply_shift(walker, command); break;
  case ROLE_MKDIR: variable_set_word(walker, CD_IS_CHECKED, (struct shell_word){0}, false); break;
  case ROLE_BREAK: walker->jumped = state_merge(walker, walker->jumped, walker->state); break;
  case ROLE_EXIT: stop(walker, command); break;
  case ROLE_RETURN:
    walker->returned = state_merge(walker, walker->returned, walker->state);
    if (walker->surroundings.in_function) stop(walker, command);
    break;
  case ROLE_PRINTF:
    if (shell_find_option(command, "-v")) forget_named(walker, command);
    break;
  default: break;
  }
}

/* The state after the command has failed, where the walker has the one after it has succeeded. */
static struct state after_failure(struct walker *walker, const struct shell_command *command, struct state before) {
  enum shell_role role = command->known->role;
  if (role == ROLE_TEST) return follow_verdict(walker, decide_test_command(command));
  if (command->cannot_fail) return state_at_most(before, UNREACHED);
  if (!(command->subcommand->traits & SUCCEEDS)) return walker->state;
  return state_at_most(role == ROLE_CD || role == ROLE_PUSHD ? before : walker->state, UNLIKELY);
}

bool is_builtin(const struct shell_command *command) {
  struct text first = command->words.items[0].text;
  if (!command->known->name || !text_is(first, command->known->name)) return false;
  return command->dialect == SHELL_ZSH ? !text_is(first, "command") : !text_among(first, "noglob nocorrect");
}

struct state apply_builtin(struct walker *walker, const struct shell_command *command) {
  struct state before = walker->state;
  if (!is_builtin(command) && command->known->role != ROLE_MKDIR) return before;
  apply_role(walker, command);
  struct state failed = after_failure(walker, command, before);
  return command->may_not_start ? state_merge(walker, failed, state_at_most(before, UNLIKELY)) : failed;
}
