/* What Bash's own commands do to its variables and folder. */
#include "shell/options.h"
#include "shell/walker.h"

enum { DEEPEST_STACK = 8 };

static void change_folder_to_text(struct walker *walker, struct text folder) {
  change_folder(walker, &(struct shell_word){.text = folder});
}

static void apply_cd(struct walker *walker, const struct shell_word *target) {
  struct shell_word old = {.text = variable_text(walker, TEXT("PWD"))};
  if (target && !text_is(target->text, "-"))
    change_folder(walker, target);
  else
    change_folder_to_text(walker, variable_text(walker, target ? TEXT("OLDPWD") : TEXT("HOME")));
  variable_set_word(walker, TEXT("OLDPWD"), old, true);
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
  SHELL_PUSH(walker->arena, stack, (struct shell_word){.text = variable_text(walker, TEXT("PWD"))});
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

static void declare(struct walker *walker, const struct shell_command *command, struct shell_word word) {
  bool exports = command->known->traits & EXPORTS || shell_find_option(command, "-x");
  bool changes_values = shell_find_option(command, "-n -i -l -u -a -A");
  struct text name = text_until(word.text, text_find(word.text, '='));
  const struct shell_value *old = variable_get(walker, name);
  if (changes_values || text_has_any(name, "+[")) {
    variables_forget_named_in(walker, name);
  } else if (name.size < word.text.size) {
    struct shell_word value = {.text = text_after(word.text, name.size + 1), .feeder = word.feeder};
    variable_set_word(walker, name, value, exports);
  } else if (old && exports) {
    variable_set(walker, name, old->words, true);
  } else {
    variable_forget(walker, name);
  }
}

static void apply_declare(struct walker *walker, const struct shell_command *command) {
  shell_spend(walker->arena, command->options.count * command->operands.count);
  for (size_t i = 0; i < command->operands.count; i++) declare(walker, command, *shell_operand(command, i));
  walker->script->only_commands = false;
}

static void forget_named(struct walker *walker, const struct shell_command *command) {
  for (size_t i = 1; i < command->words.count; i++) variables_forget_named_in(walker, command->words.items[i].text);
  walker->script->only_commands = false;
}

/* What is read into a single variable is some line of the feeder's output. */
static void apply_read(struct walker *walker, const struct shell_command *command) {
  forget_named(walker, command);
  if (!command->feeder || command->operands.count != 1 || shell_find_option(command, "-u -n -N")) return;
  struct shell_word line = {.text = SHELL_UNKNOWN, .feeder = command->feeder};
  variable_set_word(walker, shell_operand(command, 0)->text, line, false);
}

void apply_builtin(struct walker *walker, const struct shell_command *command) {
  switch (command->known->role) {
  case ROLE_CD: apply_cd(walker, shell_operand(command, 0)); break;
  case ROLE_PUSHD: apply_pushd(walker, command); break;
  case ROLE_POPD: apply_popd(walker, command); break;
  case ROLE_DECLARE: apply_declare(walker, command); break;
  case ROLE_READ: apply_read(walker, command); break;
  case ROLE_ASSIGN: forget_named(walker, command); break;
  case ROLE_SET:
    variable_forget(walker, TEXT("@"));
    if (shell_find_option(command, "-e")) variable_set(walker, CD_IS_CHECKED, (struct shell_words){0}, false);
    break;
  case ROLE_MKDIR: variable_set(walker, CD_IS_CHECKED, (struct shell_words){0}, false); break;
  case ROLE_EXIT: walker->state.unlikely = walker->state.exited = true; break;
  case ROLE_PRINTF:
    if (shell_find_option(command, "-v")) forget_named(walker, command);
    break;
  default: break;
  }
}
