/* Settings that git is given for one run, and the commands that they and its aliases run. */
#include "shell/options.h"
#include "shell/walker.h"

#include <string.h>

static void add_setting(struct walker *walker, struct shell_command *command, struct text name, struct text value) {
  shell_spend(walker->arena, SHELL_WORK_FOR_WORD + name.size + value.size);
  struct shell_pair setting = {text_lower(walker->arena, name), value};
  SHELL_PUSH(walker->arena, command->settings, setting);
  walker->script->only_commands = false;
}

/* A name without a value is switched on. */
static struct shell_pair split_setting(struct text text) {
  size_t equals = text_find(text, '=');
  return (struct shell_pair){text_until(text, equals),
                             equals < text.size ? text_after(text, equals + 1) : TEXT("true")};
}

static void read_numbered_settings(struct walker *walker, struct shell_command *command) {
  for (size_t i = 0; i < walker->script->variable_names.count; i++) {
    struct text name = walker->script->variable_names.items[i];
    if (!text_starts_with(name, "GIT_CONFIG_KEY_") || !variable_get(walker, name)) continue;
    struct shell_builder value_name = {.text = TEXT("GIT_CONFIG_VALUE_")};
    shell_append(walker->arena, &value_name, text_after(name, strlen("GIT_CONFIG_KEY_")));
    add_setting(walker, command, variable_text(walker, name), variable_text(walker, value_name.text));
  }
}

/* The variable holds 'name=value' or 'name'='value', any number of times. */
static void read_quoted_settings(struct walker *walker, struct shell_command *command) {
  if (!variable_get(walker, TEXT("GIT_CONFIG_PARAMETERS"))) return;
  struct text rest = variable_text(walker, TEXT("GIT_CONFIG_PARAMETERS")), gap, quoted;
  shell_spend(walker->arena, rest.size);
  while (text_split(&rest, '\'', &gap) && text_split(&rest, '\'', &quoted)) {
    struct shell_pair setting = split_setting(quoted);
    if (text_is(gap, "=") && command->settings.count)
      command->settings.items[command->settings.count - 1].value = quoted;
    else
      add_setting(walker, command, setting.name, setting.value);
  }
}

void read_git_settings(struct walker *walker, struct shell_command *command) {
  struct shell_pairs inherited = command->parent ? command->parent->settings : (struct shell_pairs){0};
  for (size_t i = 0; i < inherited.count; i++)
    if (!text_among(inherited.items[i].name, command->known->runs_settings))
      add_setting(walker, command, inherited.items[i].name, inherited.items[i].value);
  read_numbered_settings(walker, command);
  read_quoted_settings(walker, command);
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (option->owner != command->known || !option->value) continue;
    struct shell_pair setting = split_setting(option->value->text);
    if (option->letter == 'c') add_setting(walker, command, setting.name, setting.value);
    if (text_is(option->name, "--config-env"))
      add_setting(walker, command, setting.name, variable_text(walker, setting.value));
  }
}

static void run_alias(struct walker *walker, const struct shell_command *command, struct text alias) {
  size_t after_name = command->operands.items[0] + 1;
  struct shell_words arguments = {command->words.items + after_name, command->words.count - after_name};
  struct shell_builder start = {0};
  if (!text_starts_with(alias, "!")) shell_append(walker->arena, &start, TEXT("git "));
  shell_append(walker->arena, &start, text_after(alias, text_starts_with(alias, "!")));
  if (text_equal(alias, SHELL_UNKNOWN))
    list_unseen(walker, NULL);
  else
    launch_with_arguments(walker, start.text, arguments);
}

/* git follows neither an alias that hides one of its own commands, nor one that it is already inside. */
static void follow_alias(struct walker *walker, const struct shell_command *command) {
  const struct shell_word *name = shell_operand(command, 0);
  if (!name || !command->subcommand->takes_all_others) return;
  for (const struct shell_command *outer = command->parent; outer; outer = outer->parent)
    if (outer->settings.count && outer->operands.count && text_equal(shell_operand(outer, 0)->text, name->text)) return;
  struct text wanted = text_lower(walker->arena, name->text);
  for (size_t i = command->settings.count; i-- > 0;) {
    struct shell_pair setting = command->settings.items[i];
    if (!text_starts_with(setting.name, "alias.") || !text_equal(text_after(setting.name, strlen("alias.")), wanted))
      continue;
    run_alias(walker, command, setting.value);
    return;
  }
}

static void run_helper(struct walker *walker, struct text text) {
  text = text_after(text, text_starts_with(text, "!"));
  if (text.size && text.data[0])
    launch_shell(walker, keep_word(walker, (struct shell_word){.text = text}), (struct shell_words){0});
}

static void run_helpers(struct walker *walker, const struct shell_command *command) {
  for (const struct shell_command *outer = command->parent; outer; outer = outer->parent)
    if (outer->known == command->known) return; /* They are listed already. */
  for (size_t i = 0; i < command->settings.count; i++)
    if (text_among(command->settings.items[i].name, command->known->runs_settings))
      run_helper(walker, command->settings.items[i].value);
  for (size_t i = 0; i < walker->script->variable_names.count; i++) {
    struct text name = walker->script->variable_names.items[i];
    if (text_among(name, command->known->runs_settings)) run_helper(walker, variable_text(walker, name));
  }
}

void launch_git(struct walker *walker, const struct shell_command *command) {
  run_helpers(walker, command);
  follow_alias(walker, command);
}
