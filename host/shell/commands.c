/* Lists simple commands, with their assignments. */
#include "shell/options.h"
#include "shell/walker.h"

static struct shell_command *new_command(struct walker *walker) {
  struct shell_command *command = SHELL_NEW(walker->arena, struct shell_command);
  command->source = walker->surroundings.source;
  return command;
}

void follow_folder_options(struct walker *walker, const struct shell_command *command) {
  for (size_t i = 0; i < command->options.count; i++) {
    const struct shell_option *option = &command->options.items[i];
    if (option->value && shell_option_among(command, option, option->owner->folder))
      change_folder(walker, option->value);
  }
}

/* A word may be listed many times over, once for each wrapper. */
static size_t work_to_list(const struct shell_command *command) {
  size_t work = SHELL_WORK_FOR_WORD;
  for (size_t i = 0; i < command->words.count; i++) work += SHELL_WORK_FOR_WORD + command->words.items[i].text.size;
  for (size_t i = 0; i < command->redirects.count; i++)
    work += SHELL_WORK_FOR_WORD + command->redirects.items[i].target.text.size;
  return work;
}

static void list_command(struct walker *walker, struct shell_command *command) {
  shell_spend(walker->arena, work_to_list(command));
  shell_sort_words(walker->arena, walker->request->find_program, command);
  command->shell_folder =
      command->wrapped ? walker->surroundings.parent->shell_folder : variable_text(walker, TEXT("PWD"));
  if (!command->subcommand->remote) follow_folder_options(walker, command);
  command->index = walker->script->commands.count;
  command->folder = variable_text(walker, TEXT("PWD"));
  command->fallback_folder = variable_text(walker, FALLBACK_FOLDER);
  command->folder_is_assumed = variable_word(walker, TEXT("PWD")).assumed;
  command->dialect = walker->surroundings.dialect;
  command->variables = walker->state.variables;
  command->parent = walker->surroundings.parent;
  command->feeder = walker->surroundings.feeder;
  command->input = walker->surroundings.input;
  command->stage = walker->surroundings.stage;
  command->stages = walker->surroundings.stages;
  command->remote = walker->surroundings.remote;
  command->background = walker->surroundings.background;
  command->guessed = walker->surroundings.guessed;
  command->script_file = walker->surroundings.script_file;
  command->unseen = command->words.count && !command->program.size && command->words.items[0].injected;
  if (command->assignments.count || command->unseen) walker->script->only_commands = false;
  SHELL_PUSH(walker->arena, walker->script->commands, command);
}

/* For a command that starts no program. */
static void list_and_examine(struct walker *walker, struct shell_command *command) {
  list_command(walker, command);
  if (walker->request->examine) walker->request->examine(walker, command);
}

void list_doubt(struct walker *walker, struct text written, const char *reason) {
  walker->script->only_commands = false;
  if (!walker->request->examine) return;
  struct shell_command *command = new_command(walker);
  command->written = written;
  SHELL_PUSH(walker->arena, command->doubts, ((struct shell_doubt){written, reason}));
  list_and_examine(walker, command);
}

void list_assignment(struct walker *walker, struct text name) {
  walker->script->only_commands = false;
  variable_forget(walker, name);
  if (!walker->request->examine) return;
  struct shell_command *command = new_command(walker);
  SHELL_PUSH(walker->arena, command->assignments, ((struct shell_pair){name, SHELL_UNKNOWN}));
  list_and_examine(walker, command);
}

static void take_environment_uses(struct walker *walker, struct shell_command *command) {
  command->environment_uses = walker->environment_uses;
  walker->environment_uses = (struct shell_environment_uses){0};
}

void list_lookups(struct walker *walker, struct shell_words files) {
  if (!walker->request->examine || (!files.count && !walker->environment_uses.count)) return;
  struct shell_command *command = new_command(walker);
  command->files_tested = files;
  take_environment_uses(walker, command);
  list_and_examine(walker, command);
}

struct shell_words globs_among(struct walker *walker, struct shell_words words) {
  struct shell_words globs = {0};
  for (size_t i = 0; i < words.count; i++)
    if (words.items[i].glob) SHELL_PUSH(walker->arena, globs, words.items[i]);
  return globs;
}

void list_unseen(struct walker *walker, const struct shell_command *feeder) {
  struct shell_command *command = new_command(walker);
  struct shell_word word = {.text = SHELL_UNKNOWN, .computed = true, .injected = true, .feeder = feeder};
  SHELL_PUSH(walker->arena, command->words, word);
  list_and_examine(walker, command);
}

/* After a function, `eval` or `source`. The command's own assignments may or may not outlast it. */
static struct state end_in_same_shell(struct walker *walker, const struct shell_command *command, struct state before,
                                      struct state failed) {
  if (command->assignments.count) {
    merge_into_state(walker, failed);
    for (size_t i = 0; i < command->assignments.count; i++) variable_forget(walker, command->assignments.items[i].name);
    failed = walker->state;
  }
  return command->may_not_start ? state_merge(walker, failed, state_at_most(before, UNLIKELY)) : failed;
}

/* `before` is the state without the command's own assignments and folder, which end with it. */
static struct state run_command(struct walker *walker, struct shell_command *command, struct state before) {
  list_command(walker, command);
  const struct shell_program *program = command->subcommand;
  struct surroundings surroundings = walker->surroundings;
  struct state at_start = walker->state;
  bool may_be_function = !command->wrapped && walk_function(walker, command);
  struct state after_function = walker->state;
  walker->surroundings = surroundings;
  walker->state = at_start;
  struct state failed = launch(walker, command);
  walker->surroundings = surroundings;
  if (may_be_function) {
    walker->state = command->calls_function ? after_function : state_merge(walker, before, after_function);
    return end_in_same_shell(walker, command, before, walker->state);
  }
  if (program->traits & SAME_SHELL && !is_builtin(command)) {
    merge_into_state(walker, failed);
    merge_into_state(walker, before);
    return walker->state;
  }
  if (program->traits & SAME_SHELL) return end_in_same_shell(walker, command, before, failed);
  walker->state = before;
  return apply_builtin(walker, command);
}

struct state run_words(struct walker *walker, struct shell_words words, struct shell_pairs assignments) {
  if (words.count == 0) return walker->state;
  struct shell_command *command = new_command(walker);
  const struct shell_word *first = words.items, *last = words.items + words.count - 1;
  while (last > first && !last->written.size && last->injected) last--; /* What xargs adds was never written. */
  if (first->written.size && last->written.size && first->source == last->source)
    command->written = text_between(first->written.data, last->written.data + last->written.size);
  command->source = first->source;
  command->words = words;
  command->assignments = assignments;
  command->redirects = walker->surroundings.parent->redirects;
  command->may_not_start = walker->surroundings.parent->may_not_start;
  command->wrapped = true;
  struct state before = walker->state;
  for (size_t i = 0; i < assignments.count; i++)
    variable_set_word(walker, assignments.items[i].name, (struct shell_word){.text = assignments.items[i].value}, true);
  shell_descend(walker->arena);
  struct state failed = run_command(walker, command, before);
  shell_ascend(walker->arena);
  return failed;
}

bool walk_redirects(struct walker *walker, const struct syntax_node *node) {
  struct shell_command *command = new_command(walker);
  command->written = node->written;
  expand_redirects(walker, node, command);
  take_environment_uses(walker, command);
  list_and_examine(walker, command);
  return command->may_not_start;
}

/* The subscript in name[subscript]=value is arithmetic. */
static void follow_subscript(struct walker *walker, const struct syntax_word *word) {
  struct syntax_part head = {0}, *last = &head;
  for (const struct syntax_part *part = word->parts->next; part != word->equals; part = part->next) {
    last = last->next = SHELL_NEW(walker->arena, struct syntax_part);
    *last = *part;
  }
  last->next = NULL;
  struct shell_word subscript = expand_arithmetic(walker, head.next);
  subscript.text = text_after(text_until(subscript.text, subscript.text.size - 1), 1);
  follow_arithmetic(walker, &subscript);
  walker->has_array = true;
}

static struct shell_pair assign(struct walker *walker, const struct syntax_word *word, bool exported) {
  struct shell_pair pair = {word->parts->text, SHELL_UNKNOWN};
  const struct syntax_part *value = word->equals->next;
  bool whole = word->parts->next == word->equals, appends = word->equals->text.size > 1;
  size_t first_use = walker->environment_uses.count;
  if (whole && !appends && value && value->kind == PART_ARRAY && !value->next) {
    variable_set(walker, pair.name, expand_elements(walker, value->elements), false);
  } else if (whole && !appends) {
    struct shell_word expanded = expand_whole(walker, value);
    variable_set_word(walker, pair.name, expanded, exported);
    pair.value = expanded.text;
  } else {
    if (!whole) follow_subscript(walker, word);
    expand_whole(walker, value);
    variable_forget(walker, pair.name);
  }
  struct shell_environment_uses uses = walker->environment_uses;
  if (uses.count > first_use)
    variable_note_copies(walker, pair.name,
                         (struct shell_environment_uses){uses.items + first_use, uses.count - first_use});
  return pair;
}

static bool is_declaration(const struct walker *walker, const struct syntax_word *words) {
  const struct syntax_word *assignment = words;
  while (assignment && !assignment->equals) assignment = assignment->next;
  return assignment && shell_program_named(walker->request->find_program, words->written)->role == ROLE_DECLARE;
}

struct state walk_simple(struct walker *walker, const struct syntax_node *node) {
  struct shell_command *command = new_command(walker);
  command->written = node->written;
  size_t commands_before = walker->script->commands.count;
  if (is_declaration(walker, node->words))
    expand_declaration(walker, node->words, &command->words);
  else
    expand_words(walker, node->words, &command->words);
  /* No program's name starts with `=`, so this is meant for zsh whatever the shell is. */
  if (command->words.count && names_program_by_equals(node->words->parts) &&
      command->words.items[0].text.data[0] == '=')
    command->words.items[0] = path_of_program(walker, text_after(command->words.items[0].text, 1));
  expand_redirects(walker, node, command);
  struct state before = walker->state;
  for (const struct syntax_word *word = node->assignments; word; word = word->next) {
    struct shell_pair pair = assign(walker, word, command->words.count > 0);
    SHELL_PUSH(walker->arena, command->assignments, pair);
  }
  take_environment_uses(walker, command);
  if (command->words.count) return run_command(walker, command, before);
  bool may_fail = walker->script->commands.count > commands_before || walker->restricted;
  list_and_examine(walker, command);
  if (command->may_not_start)
    return state_merge(walker, state_at_most(before, UNLIKELY), state_at_most(walker->state, UNLIKELY));
  return state_at_most(walker->state, may_fail ? UNLIKELY : UNREACHED);
}
